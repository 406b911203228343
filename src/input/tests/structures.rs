//! Trees, squares and sequences of calls stay valid when they are generated, shrunk or mutated. The checks share
//! no code with the model's.

use std::collections::BTreeSet;

use serde_json::Value;

use super::*;
use crate::interface::Type;
use crate::rng::Rng;

fn params(text: &str) -> Vec<(String, Type)> {
    let param = |(name, kind): (&str, &str)| (name.into(), Type::try_from(kind.to_owned()).unwrap());
    text.split(' ').filter_map(|word| word.split_once(':')).map(param).collect()
}

fn arguments(sampler: &Sampler, values: &Values) -> Vec<Value> {
    sampler.model.write(values).arguments().unwrap().to_vec()
}

fn explore(form: Form, constraints: &str, mut check: impl FnMut(&[Value])) {
    let sampler = sampler(&form, constraints);
    let mut counts = [0; 3];
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let size = 3 + seed as usize % 13;
        let style = [Style::Small, Style::Extreme, Style::Largest][seed as usize % 3];
        let Some(values) = sampler.sample(&mut rng, Plan { size, style }) else { continue };
        let mutated = (0..4).filter_map(|_| sampler.mutated(&mut rng, &values, size)).collect();
        for (kind, all) in
            [vec![values.clone()], sampler.smaller(&values, &|| true).take(6).collect(), mutated].iter().enumerate()
        {
            counts[kind] += all.len();
            all.iter().for_each(|values| check(&arguments(&sampler, values)));
        }
    }
    assert!(counts[0] >= 36 && counts[1] >= 60 && counts[2] >= 60, "{constraints}: {counts:?}");
}

/// Each node's value and its way from the root, such as `LR`, in level order.
fn nodes(tree: &Value) -> Vec<(i64, String)> {
    let items = tree.as_array().unwrap();
    assert!(items.last().is_none_or(|last| !last.is_null()), "{tree}");
    let mut open = std::collections::VecDeque::from([String::new()]);
    let mut all = Vec::new();
    for item in items {
        let way = open.pop_front().unwrap_or_else(|| panic!("a node has no parent in {tree}"));
        if let Some(value) = item.as_i64() {
            open.extend(["L", "R"].map(|side| format!("{way}{side}")));
            all.push((value, way));
        }
    }
    all
}

#[test]
fn search_trees_are_ordered_and_vary_in_shape() {
    let mut heights = BTreeSet::new();
    let constraints = "2 <= len(root) <= 15; -20 <= root[i] <= 20; bst(root); p in root; q in root; p != q";
    explore(Form::Parameters(params("root:TreeNode p:int q:int")), constraints, |args| {
        let all = nodes(&args[0]);
        for ((value, way), (other, below)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            assert!(!below.starts_with(&format!("{way}L")) || other < value, "{args:?}");
            assert!(!below.starts_with(&format!("{way}R")) || other > value, "{args:?}");
        }
        assert!(args[1] != args[2] && args[1..].iter().all(|node| all.iter().any(|(value, _)| node == value)));
        assert!((2..=15).contains(&all.len()));
        heights.insert((all.len(), all[all.len() - 1].1.len() + 1));
    });
    assert!(heights.iter().any(|&(count, height)| count > 7 && height == count), "no chain in {heights:?}");
    assert!(heights.iter().any(|&(count, height)| count > 7 && height == 4), "no low tree in {heights:?}");
}

#[test]
fn complete_and_full_trees_and_arrays_of_nodes_are_valid() {
    let constraints =
        "1 <= len(a), len(b) <= 15; complete(a); full(b); len(c), len(d) <= 3; sorted(d[i]); 0 <= a, b, c, d <= 9";
    explore(Form::Parameters(params("a:TreeNode b:TreeNode c:TreeNode[] d:ListNode[]")), constraints, |args| {
        assert_eq!(nodes(&args[0]).len(), args[0].as_array().unwrap().len());
        let ways: BTreeSet<String> = nodes(&args[1]).into_iter().map(|(_, way)| way).collect();
        assert!(
            ways.iter().all(|way| ways.contains(&format!("{way}L")) == ways.contains(&format!("{way}R"))),
            "{args:?}"
        );
        args[2].as_array().unwrap().iter().for_each(|tree| drop(nodes(tree)));
        assert!(serde_json::from_value::<Vec<Vec<u8>>>(args[3].clone()).unwrap().iter().all(|list| list.is_sorted()));
    });
}

#[test]
fn a_tree_is_checked_as_it_is_written() {
    let model = sampler(&Form::Parameters(params("root:TreeNode")), "len(root) <= 3; bst(root)").model;
    let admits = |tree: &str| model.admit(&Input::Arguments(vec![serde_json::from_str(tree).unwrap()])).is_some();
    assert!(admits("[]") && admits("[1,null,3,2]") && admits("[2,1,3,null,null]"));
    assert!(!admits("[2,null,3,1]") && !admits("[1,null,null,2]") && !admits("[2,1,3,0]") && !admits("[1,1]"));
}

#[test]
fn a_tree_shrinks_to_the_least_that_forks() {
    let sampler = sampler(&Form::Parameters(params("root:TreeNode")), "1 <= len(root) <= 99; 0 <= root[i] <= 99");
    let forks = |values: &Values| {
        let all = nodes(&arguments(&sampler, values)[0]);
        all.iter()
            .any(|(_, way)| ["L", "R"].iter().all(|side| all.iter().any(|(_, path)| *path == format!("{way}{side}"))))
    };
    for seed in 0..4 {
        let mut values = sampler.sample(&mut Rng::new(seed), Plan { size: 30, style: Style::Uniform }).unwrap();
        while let Some(smaller) = { sampler.smaller(&values, &|| true).find(forks) } {
            values = smaller;
        }
        assert_eq!(arguments(&sampler, &values)[0].to_string(), "[0,0,0]");
    }
}

#[test]
fn a_count_may_be_a_member_of_its_own_array() {
    let sampler = sampler(&Form::Parameters(params("a:int[] x:int")), "1 <= a, x <= 3; len(a) == x; x in a");
    let values = sampler.sample(&mut Rng::new(1), Plan { size: 3, style: Style::Small }).unwrap();
    let args = arguments(&sampler, &values);
    assert!(args[0].as_array().unwrap().contains(&args[1]));
}

#[test]
fn squares_and_parents_are_valid() {
    let constraints =
        "1 <= len(g), len(p), len(a) <= 9; 0 <= g, a <= 5; symmetric(g); diagonal(g, 0); parents(p); ends_with(a, 4)";
    explore(Form::Parameters(params("g:int[][] p:int[] a:int[]")), constraints, |args| {
        let (g, p, a): (Vec<Vec<u8>>, Vec<i64>, Vec<u8>) = serde_json::from_value(args.into()).unwrap();
        assert!((0..g.len()).all(|i| g[i].len() == g.len() && g[i][i] == 0 && (0..i).all(|j| g[i][j] == g[j][i])));
        let top = |start: usize| (0..p.len()).fold(start, |at, _| if at == 0 { 0 } else { p[at] as usize });
        assert!(p[0] == -1 && (0..p.len()).all(|start| top(start) == 0) && a.ends_with(&[4]), "{args:?}");
    });
}

#[test]
fn each_call_has_the_arguments_of_its_method() {
    let methods = [("Log", vec![0]), ("add", vec![1, 2]), ("clear", vec![]), ("get", vec![3, 1])];
    let methods = methods.map(|(name, params)| Method { name: name.into(), params }).into();
    let constraints = "1 <= size <= 5; 1 <= len(calls) <= 20; 1 <= time <= 99; sorted(time); distinct(time); \
        1 <= len(items) <= 3; 0 <= items <= 9; 0 <= index < size";
    let mut seen = BTreeSet::new();
    explore(Form::Calls(params("size:int time:int items:int[] index:int"), methods), constraints, |args| {
        let (names, args): (Vec<String>, Vec<Vec<Value>>) = serde_json::from_value(args.into()).unwrap();
        assert!(names[0] == "Log" && names.len() == args.len() && names.len() > 1);
        let time = |(name, arguments): (&String, &Vec<Value>)| match (name.as_str(), &arguments[..]) {
            ("add", [time, Value::Array(items)]) if (1..=3).contains(&items.len()) => time.as_u64(),
            ("get", [index, time]) if index.as_u64().unwrap() < args[0][0].as_u64().unwrap() => time.as_u64(),
            ("clear", []) => None,
            _ => panic!("{names:?} {args:?}"),
        };
        assert!(names.iter().zip(&args).skip(1).filter_map(time).is_sorted_by(|a, b| a < b), "{args:?}");
        seen.extend(names);
    });
    assert_eq!(seen.len(), 4);
}
