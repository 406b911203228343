ricochet_judge::solvers! {
    every_pair,
    tally,
}
