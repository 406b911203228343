//! Java, whose driver works by reflection, and also starts programs.

use super::code::package_end;
use super::driver::{Costs, Dialect, Files, Part, Product, Starter, Wrapping, driver_files};
use super::usual::{self, USUAL};
use crate::interface::NodeKind;
use crate::text::{self, pattern};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; \
import java.io.*; import java.time.*; ";

pub const DIALECT: Dialect = Dialect {
    name: "java",
    starters: &[Starter {
        language: "java",
        file: "Main.java",
        program: include_str!("starter/Main.java"),
        function: Some(include_str!("starter/Solution.java")),
    }],
    definition: r"[\w>\]]\s*\bNAME\s*\([^;{}()]*\)[\w\s,.\[\]]*\{",
    imports: r"import (static )?java\..*",
    reloads: true,
    counts_arguments: true,
    overload: |signature| {
        format!("--types={}", text::list(signature.params().iter().map(|param| erased(&param.declared)), ","))
    },
    site_types: &[
        ("ListNode", include_str!("site/ListNode.java")),
        ("TreeNode", include_str!("site/TreeNode.java")),
        ("Pair", include_str!("site/Pair.java")),
    ],
    node_type: |kind| node_class(kind, "List<Node>", "new ArrayList<>()"),
    wrap: |wrapping| Ok(with_imports(wrapping, IMPORTS)),
    files: |_| driver(),
    parts: |_, _, _| vec![Part { files: driver(), flags: &[], product: Product::Classes, built_by: None }],
    required_name,
    excuse: |complaint| {
        let newer = r"symbol: +method ((get|add|remove)(First|Last)|reversed|clamp|ceilDiv)\(|pattern";
        let is_too_old = complaint.is_older_than(r"javac (\d+)", 21) && complaint.says_of_a_site_source(newer);
        is_too_old.then(|| "it needs a newer JDK; the site has 21".into())
    },
    costs: Costs { build: 1200, run: 100 },
    extended: usual::for_virtual_machines,
    steadying_flags: |runtime| match runtime {
        // Inlining the driver's own methods would double the time that a process takes to settle.
        "java" => &["-Xbatch", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,rj.*::*"],
        _ => &[],
    },
    interpreting_flags: |runtime| (runtime == "java").then_some(&["-Xint"]),
    starts_slowly: true,
    ..USUAL
};

pub fn driver() -> Files {
    driver_files!(
        "rj/Driver.java",
        "rj/Classes.java",
        "rj/Stopwatch.java",
        "rj/Decoder.java",
        "rj/Encoder.java",
        "rj/Nodes.java",
        "rj/Linked.java"
    )
}

/// The site's imports go after the `package` clause, and its types at the end.
pub fn with_imports(wrapping: &Wrapping, imports: &str) -> String {
    let (package, rest) = wrapping.source.split_at(package_end(wrapping.code));
    let end = if package.is_empty() || package.ends_with(';') { "" } else { ";" };
    let rest = rest.replace("import javafx.util.Pair;", "");
    format!("{package}{end}{}{rest}\n{}", wrapping.if_site_style(imports), wrapping.types)
}

/// A type as reflection names it: `List[]` for `final java.util.List<Integer>[]`.
fn erased(declared: &str) -> String {
    pattern(r"<.*>|\bfinal\b|\w+\.|\s").replace_all(declared, "").into()
}

/// C# writes it in the same way, but for its lists.
pub fn node_class(kind: NodeKind, list: &str, empty_list: &str) -> String {
    let (member, empty) = if kind.has_list() { (list, empty_list) } else { ("Node", "null") };
    let each = |text: &dyn Fn(&str) -> String| text::list(kind.links().iter().map(|link| text(link)), "");
    let fields = each(&|link| format!("public {member} {link} = {empty}; "));
    let parameters = each(&|link| format!(", {member} {link}"));
    let assignments = each(&|link| format!("this.{link} = {link}; "));
    format!(
        "class Node {{ public int val; {fields}public Node() {{}} public Node(int val) {{ this.val = val; }} \
         public Node(int val{parameters}) {{ this.val = val; {assignments}}} }}\n"
    )
}

/// A file must be named for its public class.
fn required_name(source: &str) -> Option<String> {
    let mut depth = 0;
    let outermost = |c: &char| {
        depth += i32::from(*c == '{') - i32::from(*c == '}');
        depth == 0
    };
    let outside: String = DIALECT.code_alone(source).chars().filter(outermost).collect();
    let public =
        pattern(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([^\s<(}]+)").captures(&outside)?;
    Some(format!("{}.java", &public[1]))
}
