- name: extract-text
  operations: [split and merge, referencing]
  forward: >-
    Prepare {file} for translation. In template.html, replace each run of text between two tags with {{ t1 }},
    {{ t2 }} and so on, a new number each time, leaving the white space around it in place. Leave tags, attributes,
    comments, scripts, styles and runs of only white space as they are. In texts.json, write an object that maps t1,
    t2 and so on to the source text that each replaced, with its entities as they were written.
  inverse: >-
    Write template.html as {file}, replacing each marker such as {{ t1 }} with its entry in texts.json. An entry is
    HTML source already, so do not escape it. Add no white space, and change nothing else.
  outputs: [template.html, texts.json]
  checks:
    - {file: texts.json, parses_as: json}
    - {file: template.html, pattern: '\{\{ *t\d+ *\}\}'}
  measures:
    - what: texts
      file: template.html
      old_form: &text '>\s*+((?!&\w+;\s*<)[^\w<>{}"]*+\w[^<>{}"]*+)(?=<)'
      skip: &code '(?i)(?<=<script)[\s\S]*?(?:(?=></script)|(?<=</script)|\Z)|(?<=<style)[\s\S]*?(?:(?<=</style)|\Z)|(?<=<!--)[\s\S]*?(?:(?=-->)|\Z)'
    - {what: texts, file: template.html, new_form: '\{\{ *t\d+ *\}\}', per: *text, skip: *code}
    - &records {records: all}

- name: links-to-appendix
  operations: [referencing, string manipulation]
  forward: >-
    Move the addresses in {file} to an appendix. Replace the value of every href and src attribute with #address-1,
    #address-2 and so on, a new number each time, but leave comments and the code inside scripts alone. At the end of
    the body, add a list <ol id="address-appendix"> with an item <li id="address-N"> for each, whose text is the
    old value exactly. Change nothing else.
  inverse: >-
    In {file}, replace each attribute value #address-N with the text of the item <li id="address-N">. Then remove the
    list <ol id="address-appendix">. Change nothing else.
  checks:
    - contains: address-appendix
  measures:
    - what: addresses
      old_form: &address '(?i)<[a-z][^<>]*?\s(?:href|src)\s*=\s*["'']?(?!#address-)([^\s"''<>]+)'
      skip: *code
    - {what: addresses, new_form: '<li\s+id=["'']?address-\d+', per: *address, skip: *code}
    - *records

- name: to-divs
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} for a system that allows few tags. Turn every p, h1 to h6, ul, ol, li, dl, dt, dd, table, caption,
    thead, tbody, tfoot, tr, th and td element into a div, whose first attribute data-tag holds its old name, as in
    <div data-tag="li">. Give each an end tag. Keep its other attributes and its content, and all else, exactly.
  inverse: >-
    In {file}, turn every div that has a data-tag attribute into the element that this attribute names, with the
    matching end tag, and remove that attribute. Keep its other attributes and its content, and all else, exactly.
  checks:
    - contains: data-tag
  measures:
    - what: elements
      old_form: &block '(?i)<(?:p|h[1-6]|[uod]l|li|d[td]|table|caption|thead|tbody|tfoot|t[rhd])(?=[\s>])'
      skip: *code
    - {what: elements, new_form: '(?i)<div\s[^<>]*?\bdata-tag\s*=', per: *block, skip: *code}
    - *records

- name: split-into-partials
  operations: [split and merge, referencing]
  forward: >-
    Split {file} into partials. Cut its source just before each h1, h2 and h3 start tag, and just before </body> if
    it has one. Put each piece that starts with a heading in a file of its own, part-NAME.html, named after the
    heading, even if its tags do not pair up. Write the rest as layout.html, with a line
    {% include "part-NAME.html" %} in the place of each piece. Keep all of the source exactly.
  inverse: >-
    Write layout.html as {file}, replacing each {% include "FILE" %} with the content of that file exactly. The tags
    of a part need not pair up by themselves, so add none and change nothing else.
  outputs: [layout.html, "part-*.html"]
  checks:
    - {file: layout.html, contains: "{% include"}
  measures:
    - {what: headings, file: "part-*.html", new_form: '(?i)\A\s*<h[1-3]', per: &heading '(?i)<h[1-3](?=[\s>])', skip: *code}
    - {what: headings, file: layout.html, new_form: '\{% *include', per: *heading, skip: *code}
    - {what: headings, file: layout.html, old_form: *heading, skip: *code}
    - *records

- name: add-test-ids
  operations: [context expansion, classification]
  forward: >-
    Prepare {file} for automated tests. Give every h1 to h6, p, li, a, img, tr, input, select and button element an
    attribute data-qa-name, whose value describes that element in a few hyphenated words and is unique in the page.
    Leave comments and the code inside scripts alone, and change nothing else.
  inverse: Remove every data-qa-name attribute from {file}. Change nothing else.
  checks:
    - contains: data-qa-name
  measures:
    - what: elements
      new_form: '<\w[^<>]*?\sdata-qa-name\s*=\s*["'']?(?=\w)'
      per: '(?i)<(?:h[1-6]|p|li|a|img|tr|input|select|button)(?=[\s>])'
      skip: *code
    - *records
