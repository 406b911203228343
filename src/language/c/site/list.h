struct ListNode {
    int val;
    struct ListNode *next;
};
