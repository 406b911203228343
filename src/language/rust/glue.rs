//! For Rust, the function that starts the driver. The compiler infers every type.

use crate::language::driver::Target;
use crate::language::names::mentions;
use crate::language::signature::Signature;
use crate::text;

pub fn glue(target: &Target, source: &str) -> String {
    let arguments = |signature: &Signature| {
        let names = text::list((0..signature.params().len()).map(|at| format!("a{at}")), ", ");
        ((0..signature.params().len()).map(|at| format!("let a{at} = step.argument(); ")).collect::<String>(), names)
    };
    let name = &target.name;
    let start = match (target.methods.split_first(), &target.owner) {
        (Some(((_, new), methods)), _) => {
            let arm = |(called, signature): &(String, Signature)| {
                let (taken, passed) = arguments(signature);
                format!("{called:?} => {{ {taken}step.answer(|| object.{}({passed})) }}\n", signature.name)
            };
            let ((taken, passed), arms) = (arguments(new), methods.iter().map(arm).collect::<String>());
            format!(
                "serve_class(|step| {{ {taken}step.timed(|| {name}::new({passed})) }}, \
                 |object: &mut {name}, name, step| match name {{ {arms}_ => step.unknown(name) }})"
            )
        }
        (None, Some(owner)) => format!("serve({owner}::{name}, {})", target.gives_back),
        (None, None) => format!("serve(self::{name}, {})", target.gives_back),
    };
    let signatures = || target.signature.iter().chain(target.methods.iter().map(|(_, signature)| signature));
    let is_passed =
        |node: &str| mentions(source, node) && signatures().flat_map(Signature::types).any(|kind| kind.contains(node));
    let nodes = [("ListNode", "mod rj_list;\n"), ("TreeNode", "mod rj_tree;\n")]
        .into_iter()
        .filter(|(node, _)| is_passed(node));
    let modules: String = nodes.map(|(_, module)| module).collect();
    format!("mod rj_driver;\n{modules}fn rj_serve() -> std::io::Result<()> {{ rj_driver::{start} }}\n")
}
