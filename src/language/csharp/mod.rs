//! C#, whose driver works by reflection.

use super::code::{C_COMMENT, CHARACTER, DOUBLE_QUOTED, TRIPLE_QUOTED};
use super::driver::{Costs, Dialect, Files, Starter, driver_files};
use super::java;
use super::usual::{self, USUAL};
use crate::text;

const VERBATIM: &str = r#"@"(?:[^"]|"")*""#;
const HEADS: [&str; 2] = [r"^(?<returns>[^=]*?)\b(?<name>\w+)\s*$", r"^\s*(?:where[^{;]*|:[^{;]*)?(?:\{|=>)"];

pub const DIALECT: Dialect = Dialect {
    name: "csharp",
    starters: &[Starter {
        language: "csharp",
        file: "Program.cs",
        program: include_str!("starter/program.cs"),
        function: Some(include_str!("starter/function.cs")),
    }],
    hidden: &[C_COMMENT, TRIPLE_QUOTED, VERBATIM, DOUBLE_QUOTED, CHARACTER],
    definition: r"[\w>\]?]\s*\bNAME\s*\([^;{}()]*\)\s*(\{|=>)",
    reading_stdin: r"\bConsole\s*\.\s*(Read\w*|In|OpenStandardInput)\b",
    imports: r"using System[\w.]*;",
    heads: |_, _| HEADS,
    main: "Main",
    starts_private: true,
    runs_without_main: |code| DIALECT.reads_stdin(code),
    main_wins: true,
    overload: |signature| format!("--names={}", text::list(signature.params().iter().map(|param| &param.name), ",")),
    site_types: &[("ListNode", include_str!("site/list.cs")), ("TreeNode", include_str!("site/tree.cs"))],
    node_type: |kind| "public ".to_owned() + &java::node_class(kind, "IList<Node>", "new List<Node>()"),
    wrap: |wrapping| Ok(format!("{}\n{}", wrapping.source, wrapping.types)),
    files,
    costs: Costs { build: 5000, run: 80 },
    extended: usual::for_virtual_machines,
    ..USUAL
};

fn files(is_function: bool) -> Files {
    let mut files = driver_files!("rj_program.csproj");
    if is_function {
        files.extend(driver_files!("Directory.Build.props", "rj_driver.cs", "rj_values.cs", "rj_nodes.cs"));
    }
    files
}
