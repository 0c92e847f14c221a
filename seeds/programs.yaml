# For c, css, go, java, javascript, rust, shell and typescript. One pattern must serve them all, hence the slack.
- name: rename-names
  operations: [string manipulation, referencing]
  forward: >-
    Write {file} as renamed{suffix}, renaming every function, method, type, constant, variable, parameter and macro
    that the file declares or assigns (in a style sheet, every class and custom property) to n_001, n_002 and so on,
    in order of first appearance. Do so even where other code calls it by name, and also where a string interpolates
    it. One old name always gets the same new one. Leave imported names, other string text and comments as they are,
    and change nothing else. List the names in names.csv, under the header new,old.
  inverse: >-
    Write renamed{suffix} as {file}, replacing each name in the column "new" of names.csv with its "old" name, also
    inside strings. Change nothing else.
  outputs: ["renamed{suffix}", names.csv]
  checks:
    - {file: "renamed{suffix}", pattern: 'n_\d+'}
    - {file: names.csv, pattern: 'new"?, ?"?old'}
  measures:
    - what: declarations
      file: "renamed{suffix}"
      old_form: &declared >-
        (?x) \b(?:function|func|fn) (?:[ ]\([^()\n]*\))? [ ]+ (\w+) [ ]*[(<]
        | \b(?:class|struct|enum|interface|trait) [ ]+ (\w+) [ ]*(?:[{<]|extends|implements)
        | \b(?:const|let|let[ ]mut|var|local) [ ]+ (?!_\b)(\w+) [ ]*[=:;]
        | \b(?:void|int|long|char|float|double|bool|boolean|size_t|String) [ *]+ (\w+) [ ]*[(=;]
        | ^\#[ ]*define [ ]+ (\w+) | ^[ \t]* (?!_\b)(\w+) (?:[ ]:=|=(?![={])|\(\)[ ]*\{)
        | ^[ \t]* \.([\w-]+) [^;(){}\n]*\{[ ]*$ | ^[ \t]* --([\w-]+):
      # Comments and strings.
      skip: &text >-
        (?<![:\\])//.*|(?<![^\s;{}])/\*[\s\S]*?(?:\*/|\Z)|(?<!\S)\#(?!define|[ ]+define|[\w-]+.*[{;,]).*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`[^`]*+`
      slack: 0.15
    - {what: names, file: names.csv, new_form: '^"?\W*n_\d+"?,', per: *declared, skip: *text, distinct: true, slack: 0.15}
    - &records {records: all, fields: [code, text]}

- name: extract-comments
  operations: [split and merge, referencing]
  forward: >-
    Take the comments out of {file}. In skeleton{suffix}, replace the text of each line of a comment with a marker,
    @c1, @c2 and so on, and keep the comment's own signs, such as //, #, /*, */ or a leading *, and the spaces around
    the text. Leave lines that have no text, a #! line and all code as they are. In comments.json, write an object
    that maps each marker to the exact text that it replaced.
  inverse: >-
    Write skeleton{suffix} as {file}, replacing each marker such as @c1 with its text from comments.json. Add no
    comment signs or spaces, and change nothing else.
  outputs: ["skeleton{suffix}", comments.json]
  checks:
    - {file: comments.json, parses_as: json}
    - {file: "skeleton{suffix}", pattern: '@c\d+'}
  measures:
    - {what: comments, file: "skeleton{suffix}", new_form: '@c\d+', per_record: comment, slack: 0.1}
    - what: lines of comment
      file: "skeleton{suffix}"
      old_form: >-
        ^[ \t]*(?://+!?|/\*+|\*|\#(?![ ]*(?:define|undef|include|if\w*|el\w+|endif|error|pragma)\b))[ ]+(\w+ \w+ \w.*)
      # Long strings and here-documents, which may hold another program.
      skip: &long >-
        =\s*`[^`]*+`|"""[\s\S]*?(?:"""|\Z)|r\#"[\s\S]*?(?:"\#|\Z)|<<-?[ ]*\\?['"]?([A-Z_]{3,})\b[\s\S]{0,20000}?^\t*\1$
      slack: 0.1
    - {what: statements, file: "skeleton{suffix}", records: statement, fields: code}
    - *records

- name: extract-strings
  operations: [split and merge, referencing]
  forward: >-
    Take the strings out of {file}. In skeleton{suffix}, replace each string in single or double quotes that lies on
    one line and holds three or more characters with TEXT_1, TEXT_2 and so on, a new number each time. Include those
    in imports and attributes; the result need not run. Leave comments and all else as they are. In strings.json,
    write an object that maps each of these names to the source text that it replaced, with its quotes and escapes.
  inverse: >-
    Write skeleton{suffix} as {file}, replacing each name that strings.json lists, such as TEXT_1, with its entry.
    An entry is source text with its own quotes and escapes. Change nothing else.
  outputs: ["skeleton{suffix}", strings.json]
  checks:
    - {file: strings.json, parses_as: json}
    - {file: "skeleton{suffix}", pattern: 'TEXT_\d+'}
  measures:
    # An empty first group passes over comments, and over strings that are long, short or have escapes.
    - what: strings
      file: "skeleton{suffix}"
      old_form: &string >-
        (?x) ()(?: (?<![:\\])//.* | (?<![^\s;{}])/\*[\s\S]*?(?:\*/|\Z) | (?<!\S)\#[ ].* | `[^`]*+` )
        | ( "[^"\\\n]{3,}+" | (?<![\w&<])'[^'\\\n]{3,}+'(?!\w) )
        | ()(?: "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n]){0,2}' )
      skip: *long
      slack: 0.1
    - {what: statements, file: "skeleton{suffix}", records: statement, fields: subject}
    - *records

- name: sort-definitions
  operations: [sorting, split and merge, referencing]
  forward: >-
    Split {file} into outline{suffix} and definitions{suffix}. Move out every top-level function, type, rule or other
    block whose braces span several lines, and every such method of a class or impl, each with the comment directly
    above it. Give each a name of its own, and leave a line "@use NAME" where it stood, so a class keeps one for
    each of its methods. In definitions{suffix}, write them in alphabetical order of name, each between a line
    "@begin NAME" and a line "@end". Keep every line exactly, with its indentation.
  inverse: >-
    Write outline{suffix} as {file}, replacing each line "@use NAME" with the lines between "@begin NAME" and the next
    "@end" in definitions{suffix}. Those lines may hold "@use" lines too, and already have their final indentation.
    Change nothing else.
  outputs: ["outline{suffix}", "definitions{suffix}"]
  checks:
    - {file: "outline{suffix}", contains: "@use "}
    - {file: "definitions{suffix}", contains: "@begin "}
  measures:
    - what: definitions
      file: "definitions{suffix}"
      new_form: &begin '^[ \t]*@begin (\S.*)'
      per: &definition '^\}[);]*[ \t]*$|^(?: {2,4}|\t)(?:public|private|protected|pub fn|fn) [^=;(\n]*\([^;\n]*\{[ \t]*$'
      skip: *long
      slack: 0.1
    - {what: references, new_form: '^[ \t]*@use \S', per: *definition, skip: *long, slack: 0.1}
    - {what: blocks, file: "outline{suffix}", old_form: '^\}[);]*[ \t]*$', skip: *long, slack: 0.1}
    - {what: definitions, file: "definitions{suffix}", in_order: *begin}
    - *records

- name: explain-blocks
  operations: [context expansion, domain knowledge]
  forward: >-
    Explain {file} for a newcomer. Directly above every line of code that ends with an opening brace, or in a shell
    script with "then" or "do", add one line: a comment in the file's own syntax that starts with "EXPLAIN:" and says
    what the block is for. Add none inside a string or comment. Keep every existing line exactly.
  inverse: >-
    Remove from {file} every line that is a comment starting with "EXPLAIN:", leaving no empty line in its place. Keep
    all other lines and comments exactly.
  checks:
    - contains: "EXPLAIN:"
  measures:
    - what: blocks
      new_form: 'EXPLAIN:[ \t]*\w.*\n(?=.*(?:\{|\bthen|\bdo)[ \t]*$)'
      per: '^(?![ \t]*+(?://|/?\*|\# )).*(?:\{|; *then|; *do|^[ \t]*(?:then|do))[ \t]*$'
      skip: *long
      slack: 0.1
    - *records
