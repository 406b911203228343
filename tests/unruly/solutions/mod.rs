ricochet_judge::solvers! {
    obedient,
}
