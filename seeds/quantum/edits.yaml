- name: to-json-instructions
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json, an array of its statements in order. A gate application is {"gate", "modifiers",
    "parameters", "operands"}, a measurement {"measure", "into"}, a definition, loop, branch or other block {"header",
    "body"} with its statements nested, each line of comment {"comment"}, and any other statement {"statement"}. Keep
    every expression as a string, exactly as written. Leave out a comment's marks, a statement's closing semicolon, a
    block's braces and the parentheses around a gate's parameters; each modifier is without its @. A comment at the
    end of a line follows that line's statement, and an "else" is a block of its own. A * that opens a line inside a
    block comment is part of its text.
  inverse: >-
    Write {stem}.json as the OpenQASM file {file}, in order and in the version that it declares. "gate" is a gate
    application with its modifiers, each followed by @, its parameters in parentheses and its operands; "measure" a
    measurement, stored in "into" if given; "header" opens a block that holds "body"; "comment" is a line of // and
    then its text; "statement" is written as it is. Add the braces and semicolons that the language requires. Keep
    every expression exactly.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
  measures:
    - what: operations
      new_form: '"(?:gate|measure)"\s*:|"statement"\s*:\s*"(?:reset|barrier|delay)\b'
      # A line that begins with a gate application, measurement, reset, barrier or delay. The group is its name.
      per: &operation >-
        (?x) ^[\ \t]*+ (?! (?:OPENQASM|include|[qc]reg|qubit|bit|u?int|float|angle|bool|complex|duration|stretch|array
        |const|input|output|let|gate|def\w*|extern|opaque|return|if|else|for|while|box|pragma)\b )
        (?: \w++(?:\[[^\]\n]*\])?\ *=\ *(?=measure\b) | (?:\w++(?:\([^()\n]*\))?\ *@\ *)* )
        ([A-Za-z_]\w*+) (?:\ *\([^;\n]*\)\ *|\[[^\]\n]*\]\ *|\ +) [A-Za-z_$][^=;{}\n]*+;
      skip: &comments '//.*|/\*[\s\S]*?(?:\*/|\Z)'
    - &records {records: all, except_fields: in}

- name: mirror-indices
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Switch {file} to the opposite bit order, as mirrored.qasm. For each quantum or classical bit register declared at
    the top level with a literal size N, replace every single literal index i into it, outside gate and subroutine
    definitions, with N-1-i. Add _be to the name of each such register wherever the code refers to it. Leave sizes,
    ranges, negative and computed indices and comments alone. List those registers by their new names in
    registers.csv, under the header name,size.
  inverse: >-
    mirrored.qasm has its bit order reversed. For each register in registers.csv, of size N, replace every single
    literal index i into it, outside gate and subroutine definitions, with N-1-i. Then remove the final _be from its
    name throughout the code. Leave sizes, ranges, negative and computed indices and comments alone. Write the result
    as {file}.
  outputs: [mirrored.qasm, registers.csv]
  checks:
    - {file: mirrored.qasm, parses_as: quantum}
    - {file: registers.csv, pattern: 'name"?, ?"?size'}
  measures:
    # Arrays and aliases are indexed like registers, hence the slack.
    - what: indices
      file: mirrored.qasm
      new_form: '\w_be *\[ *\d+ *\]'
      per: '\b(?!(?:u?int|float|angle|bit|qubit)\b)[A-Za-z_]\w*+\[\d+\]'
      # Comments, definitions and declarations; and the suffix, so that a renamed register reads as it did.
      skip: &unindexed >-
        (?x) //.* | /\*[\s\S]*?(?:\*/|\Z) | ^[\ \t]*(?:gate|def|defcal)\b(?:.*\}.*|[\s\S]*?(?:^\}|\Z))
        | ^[\ \t]*[qc]reg\b.* | _be\b
      slack: 0.1
    # Runs of four indices show whether more than the name changed. In a symmetric circuit, some recur by chance.
    - what: runs of indices
      file: mirrored.qasm
      old_form: >-
        (\b(?!(?:u?int|float|angle|bit|qubit)\b)\w++\[(\d+)\][^\[]{0,200}+\[(?!\2\])\d+\](?:[^\[]{0,200}+\[\d+\]){2})
      skip: *unindexed
      slack: 0.25
      spare: 1
    - {records: all, except_fields: in, words_only: true}

- name: parameter-sheet
  operations: [referencing, split and merge]
  forward: >-
    Make a template of {file}. Replace each parameter of a gate application, each delay length, each declared register
    size and each constant's value, inside definitions too, with a placeholder <p1>, <p2> and so on; identical
    expressions share one. Write the program, otherwise unchanged and with its comments, as template.txt, and the
    expressions exactly as written in parameters.tsv, under the tab-separated header name, expression.
  inverse: >-
    Fill each placeholder such as <p1> in template.txt with its expression from parameters.tsv, exactly and with no
    added brackets. Keep everything else, and write the OpenQASM file {file}.
  outputs: [template.txt, parameters.tsv]
  checks:
    - {file: parameters.tsv, pattern: '^name\s+expression'}
  measures:
    - what: expressions
      file: template.txt
      new_form: '[(\[=,]\s*<p\d+>'
      per: >-
        (?x) ^[\ \t]*+ (?: [qc]reg\ +\w+\ *\[ | (?:qubit|bit|delay)\ *\[ | const\b
        | (?!(?:if|while|for|return)\b)\w++\ *\([^;\n]+\)\ *[A-Za-z_$][^=;{}\n]*+; )
      skip: *comments
    - *records

- name: operands-first
  operations: [string manipulation, format knowledge]
  forward: >-
    Rewrite {file} as {stem}.flow in a pipeline notation. Every gate application, reset, barrier and delay becomes
    "OPERANDS |> OPERATION;", where the operation keeps its modifiers and parameters, and every measurement becomes
    "QUBITS |> measure => BITS;" (without "=> BITS" if nothing is stored). Do so inside blocks too. Keep all other
    statements (among them a declaration or return that measures), the comments and the order as they are.
  inverse: >-
    {stem}.flow is OpenQASM in which "OPERANDS |> OPERATION;" stands for "OPERATION OPERANDS;", and "QUBITS |> measure
    => BITS;" for a measurement into BITS. Write it as ordinary OpenQASM of the version that it declares, in {file},
    keeping all other statements, the comments and the order.
  outputs: ["{stem}.flow"]
  checks:
    - contains: "|>"
  measures:
    - {what: operations, new_form: '\|>', per: *operation, skip: *comments}
    - *records

- name: sort-by-operation
  operations: [sorting, classification, split and merge]
  forward: >-
    For a gate count, number the lines of {file} that are not blank from 1, and deal them into two files, each line as
    "NUMBER: TEXT" with its text exact and its comment kept. operations.txt takes the lines that begin with a gate
    application, measurement, reset, barrier or delay, grouped under a heading "## NAME" for each operation (a gate is
    named without its modifiers and parameters), in alphabetical order. frame.txt takes all other lines, in order.
  inverse: >-
    operations.txt and frame.txt hold the lines of one OpenQASM program, each as "NUMBER: TEXT". Drop the "## NAME"
    headings, merge the lines by number, remove the numbers, and write the program as {file}.
  outputs: [operations.txt, frame.txt]
  checks:
    - {file: operations.txt, pattern: '^## \S'}
    - {file: frame.txt, pattern: '^\s*\d+:'}
  measures:
    - {what: operations, file: operations.txt, new_form: &line '^[ \t]*\d+:', per: *operation, skip: *comments}
    - {what: lines, new_form: *line, per: '^.*\S'}
    - what: headings
      file: operations.txt
      new_form: &name '^## +(.+)'
      per: *operation
      skip: *comments
      distinct: true
    - {what: headings, file: operations.txt, in_order: *name}
    - *records
