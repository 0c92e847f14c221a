- name: to-yaml-stages
  operations: [format knowledge]
  forward: >-
    Convert {file} to image.yaml, with "preamble" (the steps before the first FROM) and "stages", a list in which each
    stage has "from" (all that follows FROM) and "steps". A step is a mapping with one key: the instruction in lower
    case, with all that follows it as a string, or "comment", with all that follows a comment line's first #. Parser
    directives are comments, and a comment inside a continued instruction goes just before it. Join continued lines,
    keep heredocs as block strings with their closing marker, and keep every order.
  inverse: >-
    Write image.yaml as the Dockerfile {file}: the steps of "preamble", then for each stage a FROM line and its steps.
    A step's key is the instruction and its string is exactly what follows it; a "comment" is a line of # and then its
    string. Keep the order, and add nothing, not even a blank line at the top.
  outputs: [image.yaml]
  checks:
    - parses_as: yaml
    - contains: "stages:"
  measures:
    - what: instructions
      new_form: |-
        (?x) (?:^[ \t]*(?:-[ ]+)?|\{[ ]*)["']?
        (?:from|run|copy|add|arg|env|label|workdir|user|expose|volume|cmd|entrypoint|healthcheck|shell|stopsignal)["']?:
      # A match takes in the continued lines, which may open with a keyword too.
      per: &instruction |-
        (?xi) ^[ \t]*
        (?:from|run|copy|add|arg|env|label|workdir|user|expose|volume|cmd|entrypoint|healthcheck|shell|stopsignal)
        [ \t](?:.*[\\`][ \t]*\n\s*)*+.*
      skip: &comments_and_heredocs '^[ \t]*#.*|<<-?["'']?([A-Za-z_]\w*)[\s\S]*?(?:^\t*\1$|\Z)'
    - records: all

- name: to-buildah-script
  operations: [format knowledge, domain knowledge]
  forward: >-
    Rewrite {file} as build.sh, a script in the manner of buildah. Write FROM as "buildah from", RUN as "buildah run
    $ctr", COPY as "buildah copy $ctr", ADD as "buildah add $ctr" and any other instruction as "buildah config $ctr
    --" joined to its name in lower case. After that comes the rest of the instruction, exactly, as one single-quoted
    shell word, heredocs included, with continued lines joined. Keep comments and parser directives as comments in
    their order, putting one from inside an instruction just before it. Add no other line.
  inverse: >-
    Turn build.sh into the Dockerfile {file}. "buildah from", "run", "copy" and "add" are the instructions of those
    names, and "buildah config $ctr --name" is the instruction NAME. Each line's single-quoted word, with its shell
    quoting undone, is exactly what follows the instruction. Keep every comment and the order, and add nothing.
  outputs: [build.sh]
  checks:
    - pattern: '^buildah from '
  measures:
    - what: instructions
      new_form: '^[ \t]*buildah +(?:from|run|copy|add|config) .*'''
      per: *instruction
      skip: *comments_and_heredocs
    - records: all

- name: split-by-purpose
  operations: [split and merge, classification]
  forward: >-
    Number the instructions of {file} in order, and put a line "#@ N" above each, before the comments that lead up
    to it. Then deal them, with those comments, into stages.part (FROM and ARG), commands.part (RUN, COPY and ADD)
    and settings.part (all others, and any comments that end the file, under a last number). Start each file with
    the line "#@ part", and keep all text exactly.
  inverse: >-
    Merge stages.part, commands.part and settings.part into the Dockerfile {file}. Each piece starts at a line
    "#@ N": put the pieces in order of N, drop every line that starts with "#@", and keep all else exactly, with no
    blank line at the top.
  outputs: [stages.part, commands.part, settings.part]
  checks:
    - {file: stages.part, pattern: '^#@ \d+'}
  measures:
    - {what: instructions, new_form: '^#@ \d+', per: *instruction, skip: *comments_and_heredocs}
    - {what: stages, file: stages.part, new_form: &stage '^(?:FROM|ARG) ', per: *stage, skip: *comments_and_heredocs}
    - what: commands
      file: commands.part
      new_form: &command '^(?:RUN|COPY|ADD) '
      per: *command
      skip: *comments_and_heredocs
    - what: settings
      file: settings.part
      new_form: &setting '^(?:ENV|LABEL|WORKDIR|USER|EXPOSE|VOLUME|CMD|ENTRYPOINT) '
      per: *setting
      skip: *comments_and_heredocs
    - records: all

- name: extract-pins
  operations: [referencing, string manipulation]
  forward: >-
    Make a template of {file} as image.tpl. Replace the image of each FROM with @@IMAGE_N@@, and, outside comments,
    each version number, port, URL and absolute path with @@VERSION_N@@, @@PORT_N@@, @@URL_N@@ or @@PATH_N@@. The
    same text always gets the same placeholder. Change nothing else. In pins.env, write a line NAME=text for each
    placeholder, sorted by name, with the exact text and no added quotes.
  inverse: >-
    Fill in image.tpl to give the Dockerfile {file}: replace each @@NAME@@ with the exact text after NAME= in
    pins.env. Change nothing else.
  outputs: [image.tpl, pins.env]
  checks:
    - {file: image.tpl, contains: "@@IMAGE_"}
    - {file: pins.env, pattern: '^IMAGE_\d+='}
  measures:
    # Only what is certainly an image, a port, a URL, a version or a path is counted.
    - what: pins
      file: image.tpl
      old_form: &pin |-
        (?x) ^FROM[ ]+(?:--\S+[ ]+)*+([^\s@:/]+[:/]\S+) | ^EXPOSE[ ]+(\d+) | https?://[\w.-]+
        | (?<==)v?\d+\.\d+\.\d+(?![\d.])
        | (?<=[\s="])/(?:app|bin|build|data|etc|home|lib|mnt|opt|root|run|src|srv|tmp|usr|var)(?![\w-])
      skip: &comments '(?<!\S)#.*'
    - {what: pins, file: image.tpl, new_form: '@@[A-Z]+_\d+@@', per: *pin, skip: *comments}
    - {what: names, file: pins.env, in_order: '^([A-Z]+_\d+)='}
    - records: all

- name: review-table
  operations: [sorting, domain knowledge, format knowledge]
  forward: >-
    List {file} for review in review.csv, with the header place,stage,instruction,adds_layer,arguments. Give a row to
    each instruction and to each comment line or parser directive (as instruction COMMENT), with place counting
    through the file; a comment inside a continued instruction counts as just before it. stage is the number of its
    stage (0 before the first FROM), instruction is in capitals, adds_layer is yes or no, and arguments is exactly
    what follows the keyword or #, with continued lines joined and heredocs kept whole, in CSV quoting. Sort the rows
    by instruction, then place.
  inverse: >-
    Write review.csv as the Dockerfile {file}, in order of place. Each row is its instruction, a space and exactly its
    arguments, and a COMMENT row is # followed by them. Ignore the other columns, and add nothing, not even a blank
    line at the top.
  outputs: [review.csv]
  checks:
    - pattern: 'place"?, ?"?stage"?, ?"?instruction"?, ?"?adds_layer"?, ?"?arguments'
    - contains: FROM
  measures:
    - what: instructions
      new_form: '(?i)^"?\d+"?,[^,\n]*, ?"?(?!COMMENT)[a-z]+"?, ?"?(?:yes|no)\b'
      per: *instruction
      skip: *comments_and_heredocs
    - {what: rows, in_order: '(?i)^"?\d+"?,[^,\n]*, ?"?([a-z]+)"?, ?"?(?:yes|no)\b'}
    - records: all
