//! The registered solvers. To add one, put its file beside this one and its name on a line here.

ricochet_judge::solvers! {
    naive_shift,
    index_queue,
    deque,
    bidirectional,
    bitboard,
}
