- name: to-percent-script
  operations: [format knowledge, split and merge]
  forward: >-
    Convert the notebook {file} to a script in the percent format, {stem}.py. Start each cell with a line "# %% N TYPE",
    where N counts from 1 and TYPE is code, markdown or raw, and add no empty lines between cells. Keep the lines of
    code exactly, and put "# " before every line of the other cells. In {stem}-rest.json, write the notebook with
    everything but each cell's "source": its outputs, metadata and attachments exactly as they are.
  inverse: >-
    Rebuild the notebook {file}. {stem}-rest.json is that notebook without the "source" of its cells. In {stem}.py, a
    line "# %% N TYPE" starts the source of cell N, which runs to the next such line. Keep the lines of code exactly,
    empty ones too, and take the leading "# " off each line of a markdown or raw cell.
  outputs: ["{stem}.py", "{stem}-rest.json"]
  checks:
    - {file: "{stem}.py", contains: "# %%"}
    - {file: "{stem}-rest.json", parses_as: json}
  measures:
    - {what: cells, file: "{stem}.py", new_form: '^# %% *\d', per_record: cell}
    - {what: sources, file: "{stem}-rest.json", old_form: '"source"\s*:\s*\[?\s*"[^"]', slack: 0.1}
    - {what: lines of code, file: "{stem}.py", records: code}
    - &records {records: all, fields: text}

- name: move-outputs
  operations: [split and merge, referencing]
  forward: >-
    Clear the outputs of the notebook {file} for version control, without losing them. Give every code cell an empty
    list of outputs. In outputs.json, write an object that maps the position of each cell that had any, counting all
    cells from 1, to its list of outputs, exactly as it was. Change nothing else.
  inverse: >-
    outputs.json maps the position of a cell in the notebook {file}, counting all cells from 1, to its list of outputs.
    Put each list back in its cell, exactly as it is, and change nothing else.
  outputs: ["{file}", outputs.json]
  checks:
    - {file: "{file}", parses_as: notebook}
    - {file: outputs.json, parses_as: json}
  measures:
    - {what: outputs, file: "{file}", old_form: &output '"output_type"\s*:'}
    - {what: outputs, file: outputs.json, new_form: *output, per_record: output}
    - {what: cells, file: "{file}", new_form: '"cell_type"\s*:', per_record: cell}
    - *records

- name: rename-variables
  operations: [string manipulation, referencing]
  forward: >-
    In the code cells of the notebook {file}, rename every variable, function, class and parameter that the notebook
    itself defines to n_001, n_002 and so on, in order of first appearance, also where a string interpolates it. One
    old name always gets the same new one. Leave imported names, attributes, other string text, comments, Markdown
    and outputs as they are. List the names in names.csv, under the header new,old.
  inverse: >-
    In the code cells of the notebook {file}, replace each name in the column "new" of names.csv with its "old" name,
    also inside strings. Change nothing else.
  outputs: ["{file}", names.csv]
  checks:
    - {file: "{file}", parses_as: notebook}
    - {file: names.csv, pattern: 'new"?, ?"?old'}
  measures:
    # The slack is for lines inside long strings.
    - what: definitions
      file: "{file}"
      old_form: &defined '(?:(?<!\\)"|\\n)(?:def |class |(?=\w+ (?:=|<-) ))(?!_)(\w+)'
      # The texts of outputs, and the cells that are not code.
      skip: &not_code >-
        (?x) (?: "(?:text(?:/[\w+]+)?|traceback)" | "cell_type"\s*:\s*"(?:markdown|raw)" (?:(?!"cell_type")[\s\S])*? "source" )
        \s*:\s* (?: \[ (?:\s*"(?:[^"\\]|\\.)*+"\s*,?)*+ | "(?:[^"\\]|\\.)*+" )
      slack: 0.15
    - {what: names, file: names.csv, new_form: '^"?n_\d+"?,', per: *defined, skip: *not_code, distinct: true, slack: 0.15}
    - *records

- name: group-cells
  operations: [sorting, classification]
  forward: >-
    Reorder the cells of the notebook {file}: first all code cells, then all Markdown cells, then any raw cells, each
    group in its present order. Add "original_position" to every cell's metadata: its present position, from 1. Change
    nothing else.
  inverse: >-
    Sort the cells of the notebook {file} by the "original_position" in their metadata, and remove that key. Change
    nothing else.
  checks:
    - parses_as: notebook
    - contains: original_position
  measures:
    - {what: cells, new_form: '"original_position"\s*:', per_record: cell}
    - {what: cells, in_order: &type '"cell_type"\s*:\s*"(\w+)"', per: *type}
    - *records

- name: split-cells
  operations: [split and merge, string manipulation]
  forward: >-
    Split the cells of the notebook {file} into smaller ones. Cut each cell's source before every line that follows an
    empty line and starts with neither a space nor a line end. Drop no character, so a piece ends with its empty
    lines. The first piece keeps the cell's id, metadata, outputs and attachments. Each later piece is a new cell of
    the same type, with no outputs and with the metadata {"continues": true}. Change nothing else.
  inverse: >-
    In the notebook {file}, each cell whose metadata has "continues" is a piece of the cell before it. Append its source
    to that cell's, with nothing between them, and remove the piece. Change nothing else.
  checks:
    - parses_as: notebook
    - contains: '"continues"'
  measures:
    - what: pieces
      new_form: '"continues"\s*:'
      per: '(?<!\\)\\n(?:",\s*")?\\n(?:",\s*")?(?=[^"\s\\])'
      within: '"source"\s*:\s*(?:\[(?:\s*"(?:[^"\\]|\\.)*+"\s*,?)*+|"(?:[^"\\]|\\.)*+")'
    - *records
