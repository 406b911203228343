use std::hint::black_box;
use std::time::{Duration, Instant};

fn descend(depth: u64) -> u64 {
    if depth == 0 { 1 } else { black_box(descend(black_box(depth - 1))) }
}

pub fn solution(deed: &str) -> u64 {
    let start = Instant::now();
    match deed {
        "panic" => panic!("as asked"),
        "loop" => while start.elapsed() < Duration::from_secs(20) {},
        "recurse" => return descend(1_000_000),
        "overflow" => return descend(1 << 40),
        "eat" => drop(black_box(vec![1u8; 1 << 30])),
        "leak" => std::mem::forget(black_box(vec![1u8; 40 << 20])),
        "exit" => std::process::exit(0),
        "print" => println!("said by the wrong one"),
        "chat" => println!("said by the right one"),
        _ => {}
    }
    u64::from(deed != "print")
}
