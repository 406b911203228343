//! The LaTeX of a problem package, as HTML. Formulas stay as they are.

use crate::text::pattern;

/// Each pattern with what takes its place, in order.
const REWRITES: [(&str, &str); 17] = [
    (r"(?m)(^|[^\\])%.*$", "$1"),
    (r"(?s)\\begin\{(?:figure|wrapfigure|tikzpicture)\}.*?\\end\{(?:figure|wrapfigure|tikzpicture)\}", ""),
    (r"\\illustration(?:\{[^{}]*\}){3}|\\includegraphics(?:\[[^\]]*\])?\{[^{}]*\}", ""),
    (
        r"\\begin\{problem\}\{([^{}]*)\}\{([^{}]*)\}\{([^{}]*)\}\{([^{}]*)\}\{([^{}]*)\}",
        "\n\n<h1>$1</h1>\n\ninput: $2\n\noutput: $3\n\ntime limit: $4\n\nmemory limit: $5\n\n",
    ),
    (r"\\problemname\{([^{}]*)\}", "\n\n<h1>$1</h1>\n\n"),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n\n<h2>$1</h2>\n\n"),
    (r"\\(Input|Output)File\b|\\begin\{(Input|Output)\}", "\n\n<h2>$1$2</h2>\n\n"),
    (r"\\(Examples?|Notes?|Scoring|Interaction|Constraints)\b", "\n\n<h2>$1</h2>\n\n"),
    (
        r"\\exmp\s*\{\n?([^{}]*)\}\s*\{\n?([^{}]*)\}",
        "<p>Sample input</p><pre>$1</pre><p>Sample output</p><pre>$2</pre>",
    ),
    (r"\\exmpfile\{[^{}]*\}\{[^{}]*\}", ""),
    (r"(?s)\\begin\{verbatim\}\n?(.*?)\\end\{verbatim\}", "<pre>$1</pre>"),
    (r"\\verb\|([^|]*)\||\\verb\+([^+]*)\+|\\verb!([^!]*)!|\\(?:t|texttt)\{([^{}]*)\}", "<code>$1$2$3$4</code>"),
    (r"\\begin\{(?:itemize|enumerate)\}", "<ul>"),
    (r"\\end\{(?:itemize|enumerate)\}", "</ul><p>"),
    (r"\\item\b", "<li>"),
    (r"\\(?:begin|end)\{\w+\*?\}", ""),
    (r"`([^`'\n]{1,12})'([^'])", "'$1'$2"),
];

pub fn as_html(latex: &str) -> String {
    let mut text = latex.replace('&', "&amp;").replace('<', "&lt;");
    for (old, new) in REWRITES {
        text = pattern(old).replace_all(&text, new).into_owned();
    }
    let paragraph = |paragraph: &str| format!("<p>{paragraph}</p>");
    pattern(r"\n\s*\n").split(&text).map(paragraph).collect()
}
