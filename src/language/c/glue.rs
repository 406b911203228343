//! For C, which can tell nothing of its own types, a function that reads each argument and makes the call.

use super::parameters::{Value, is_for_result, pointers, read, unmeasured_levels};
use crate::language::driver::Target;
use crate::language::names::words;
use crate::language::signature::Signature;
use crate::text;
use crate::verdict::Fail;

/// The driver's description of what an array of `depth` levels holds.
fn kind(written: &str, depth: usize) -> Result<String, Fail> {
    let base = text::list(words(written).filter(|word| !["const", "restrict"].contains(word)), " ");
    let has = |name: &str| words(&base).any(|word| word == name);
    Ok(match pointers(written).checked_sub(depth) {
        Some(1) if has("ListNode") => format!("RJ_NODES({base}, 1, next, next)"),
        Some(1) if has("TreeNode") => format!("RJ_NODES({base}, 2, left, right)"),
        Some(1) if has("char") => "RJ_TEXT".into(),
        Some(0) if !has("struct") && !has("void") => format!("RJ_SCALAR({base})"),
        _ => return Err(Fail::cannot_pass(written)),
    })
}

/// A function named `step` that makes one call. A method's object is the result of the constructor.
fn step(step: &str, signature: &Signature, role: Role, gives_back: bool) -> Result<String, Fail> {
    let params = signature.params().get(usize::from(role == Role::Method)..).unwrap_or_default();
    let mut code = format!("static void {step}(void) {{\n");
    let mut passed: Vec<String> = (role == Role::Method).then(|| "rj_object".into()).into_iter().collect();
    let values = read(params);
    for (at, Value { param, depth, is_ragged }) in values.iter().enumerate() {
        code += &format!("struct rj_value rj_{at} = rj_take({}, {depth});\n", kind(&param.declared, *depth)?);
        let plain = text::list(param.declared.split("const"), "");
        let held = if pointers(&plain) > 0 { "void *" } else { &plain };
        let lengths = [format!("rj_{at}.rows"), format!("rj_{at}.{}", if *is_ragged { "sizes" } else { "columns" })];
        passed.extend([format!("*({held} *)rj_{at}.place")].into_iter().chain(lengths.into_iter().take(*depth)));
    }
    let outputs = params.iter().filter(|param| is_for_result(param)).count();
    let unmeasured = if role == Role::Constructor { 0 } else { unmeasured_levels(signature) };
    passed.extend(["&rj_result.rows", "&rj_result.sizes"].map(String::from).into_iter().take(outputs));
    code += &format!("struct rj_value rj_result = rj_begin({unmeasured});\n");
    let back = u8::from(gives_back);
    let call = format!("{}({})", signature.name, passed.join(", "));
    let answer = match role {
        Role::Constructor => format!("rj_object = {call};\nrj_end({back});\nrj_put(\"null\");\n"),
        _ if signature.is_void() => format!("{call};\nrj_end({back});\nrj_put(\"null\");\n"),
        _ => {
            let returns = &signature.returns;
            let depth = outputs + unmeasured;
            let kind = kind(returns, depth)?;
            format!(
                "{returns} rj_returned = {call};\nrj_end({back});\nrj_result.place = (void *)&rj_returned;\nrj_give({kind}, {depth}, rj_result);\n"
            )
        }
    };
    code += &answer;
    if let Some(first) = values.first()
        && gives_back
    {
        let kind = kind(&first.param.declared, first.depth)?;
        code += &format!("rj_put(\",\");\nrj_give({kind}, {}, rj_0);\nrj_put(\"]\");\n", first.depth);
    }
    Ok(code + "}\n")
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Function,
    Constructor,
    Method,
}

pub fn glue(target: &Target) -> Result<String, Fail> {
    let function = target.signature.iter().map(|signature| ("", signature, Role::Function));
    let role = |at: usize| if at == 0 { Role::Constructor } else { Role::Method };
    let methods = target.methods.iter().enumerate().map(|(at, (name, signature))| (&**name, signature, role(at)));
    let mut code = String::new();
    let mut table = String::new();
    for (at, (name, signature, role)) in function.chain(methods).enumerate() {
        code += &step(&format!("rj_step{at}"), signature, role, target.gives_back)?;
        table += &format!("{{\"{name}\", rj_step{at}}}, ");
    }
    if table.is_empty() {
        return Err(Fail::cannot_pass("its parameters, as they are written"));
    }
    // A constructor runs before any `main` that the source has.
    Ok(format!(
        "#include \"rj_call.h\"\nstatic __attribute__((unused)) void *rj_object;\n{code}\
         __attribute__((constructor)) static void rj_start(void) {{\n\
         static const struct rj_method rj_methods[] = {{{table}{{0, 0}}}};\nrj_serve(rj_methods);\n}}\n"
    ))
}
