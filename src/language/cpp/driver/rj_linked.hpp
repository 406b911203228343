// LeetCode's Node, with the members that RJ_LINKS lists. linked.rs describes the tables. It is included inside the
// driver's namespace, after a source that was given all the standard headers.
#pragma once

struct Linked {
    using Nodes = std::vector<::Node *>;
    Nodes nodes;
    std::map<::Node *, int> places;

    static std::set<::Node *> &given() {
        static std::set<::Node *> all;
        return all;
    }

    // A row may be named before it is read.
    ::Node *at(int place) {
        while (static_cast<int>(nodes.size()) <= place) nodes.push_back(new ::Node(0));
        return place < 0 ? nullptr : nodes[static_cast<unsigned>(place)];
    }
    void read(::Node *&member) { member = at(In<int>::take()); }
    void read(Nodes &member) {
        for (rj_open_array(); rj_more();) member.push_back(at(In<int>::take()));
    }

    int place_of(::Node *node) {
        if (node && places.emplace(node, static_cast<int>(nodes.size())).second) nodes.push_back(node);
        return node ? places[node] : -1;
    }
    void write(::Node *member) { Out<int>::give(place_of(member)); }
    void write(const Nodes &member) {
        std::vector<int> list;
        for (::Node *const node : member) list.push_back(place_of(node));
        Out<std::vector<int>>::give(list);
    }

    template <auto... link> static ::Node *take_table() {
        Linked table;
        int row = 0;
        for (rj_open_array(); rj_more(); row++) {
            ::Node *const node = table.at(row);
            given().insert(node);
            rj_open_array();
            rj_more();
            node->val = In<int>::take();
            ((rj_more(), table.read(node->*link)), ...);
            rj_more();
        }
        return row > 0 ? table.at(0) : nullptr;
    }

    template <auto... link> static void give_table(::Node *root) {
        Linked table;
        table.place_of(root);
        rj_put("{\"rj table\":[");
        for (unsigned row = 0; row < table.nodes.size(); row++) {
            ::Node *const node = table.nodes[row];
            rj_put(row > 0 ? ",[" : "[");
            rj_put(given().count(node) ? "true," : "false,");
            Out<int>::give(node->val);
            ((rj_put(","), table.write(node->*link)), ...);
            rj_put("]");
        }
        rj_put("]}");
    }
};

template <> struct In<::Node *> {
    static ::Node *take() { return Linked::take_table<RJ_LINKS>(); }
};

template <> struct Out<::Node *> {
    static void give(::Node *root) { Linked::give_table<RJ_LINKS>(root); }
};
