//! The code that hooks a driver into a compiled source. It follows the source, whose lines keep their numbers.

mod c;
mod cpp;
mod rust;

use super::driver::Driver;
use super::target::Target;
use crate::interface::Function;
use crate::verdict::Fail;

impl Target {
    /// The source as it is built, unless it goes as it is.
    pub fn wrap(&self, source: &str, function: &Function) -> Result<Option<String>, Fail> {
        if self.driver.is_script() {
            return Ok(None);
        }
        let source = self.furnished(source);
        Ok(Some(match self.driver {
            Driver::C => format!("{source}\n\n#line 1 \"rj_glue\"\n{}", c::glue(self)?),
            Driver::Cpp => format!("{source}\n\n#line 1 \"rj_glue\"\n{}", cpp::glue(self, function)),
            Driver::Rust => format!("#![no_main] {source}\n{}", rust::glue(self, &source)),
            Driver::Go => {
                let entry = self.methods.first().map_or(&self.name, |(_, constructor)| &constructor.name);
                format!("{source}\nfunc main() {{ rjServe({entry}, {}, {}) }}\n", self.is_class(), self.gives_back)
            }
            _ => source,
        }))
    }
}
