- name: to-xliff
  operations: [format knowledge]
  forward: >-
    Convert {file} to XLIFF 1.2 as {stem}.xlf. Each entry, the header entry included, is a <trans-unit> with its exact
    <source> and <target> and its msgctxt as resname; a plural entry is a <group> with a unit for each form, whose
    source is the msgid in the first and the msgid_plural in the others (add a unit with no target if there is only
    one form). Keep each comment line, without its opening mark, in a <note> whose "from" is translator, developer,
    reference, flags or previous. A plural entry's resname and notes go on its group. Mark obsolete entries with
    translate="no". Undo PO's escapes in sources and targets, and write line breaks as &#10; and tabs as &#9;.
  inverse: >-
    Convert {stem}.xlf to the gettext catalogue {file}. A <trans-unit> is an entry, with resname as its msgctxt; the
    one with an empty source is the header. A <group> is one plural entry, whose first two sources are msgid and
    msgid_plural and whose targets are msgstr[0] onwards. Notes from translator, developer, reference, flags and
    previous are the comments #, #., #:, #, and #| in that order. An entry with translate="no" is obsolete (#~).
    Keep all text exactly, with PO's escapes, and add nothing.
  outputs: ["{stem}.xlf"]
  checks:
    - contains: "<trans-unit"
    - lacks_pattern: '^msgstr'
  measures:
    - {what: translations, new_form: '<trans-unit\b', per: '^(?:#~ )?msgstr'}
    - {what: comments, new_form: '<note\b', per: '^#[.:, ] *\S'}
    - records: all

- name: split-by-status
  operations: [split and merge, classification, sorting]
  forward: >-
    Split {file} by the state of its entries, each sorted alphabetically by msgid: status-obsolete.po for obsolete
    entries, then of the others status-fuzzy.po for fuzzy ones, status-untranslated.po for those with no msgstr filled
    in and status-done.po for the rest. Write only the files that get an entry. Move each entry whole, with all of its
    comments. Write header.po with a first line "# -- header --", then the header entry with its comments, and any
    text that belongs to no entry.
  inverse: >-
    Merge header.po, without its first line, and the status-*.po files into one gettext catalogue, {file}: the header
    entry first, then the entries in order of their first reference, and obsolete entries last. Keep every entry and
    comment exactly.
  outputs: [header.po, "status-*.po"]
  checks:
    - {file: "status-*.po", parses_as: translation}
    - {file: "status-*.po", lacks_pattern: '^"Project-Id-Version:'}
  measures:
    - {what: entries, file: "status-*.po", new_form: &msgid '^(?:#~ )?msgid ', per_record: entry}
    - what: translated entries
      file: status-done.po
      new_form: *msgid
      per: '^msgstr(?:\[0\])? (?:""\n)?"[^"]'
      skip: &fuzzy_or_header '^#,.*\bfuzzy.*(?:\n.+)*|^msgid ""\nmsgstr.*(?:\n".*)*'
    - what: untranslated entries
      file: status-untranslated.po
      new_form: *msgid
      per: '^msgstr(?:\[0\])? ""\n(?:msgstr\[\d+\] ""\n)*+(?![ \t]*"|msgstr)'
      skip: *fuzzy_or_header
    - what: fuzzy entries
      file: status-fuzzy.po
      new_form: *msgid
      per: '^#,.*\bfuzzy.*\n(?:#\|.*\n)*(?:msgctxt|msgid (?!""\nmsgstr))'
    - {what: obsolete entries, file: status-obsolete.po, new_form: *msgid, per: '^#~ msgid '}
    # A msgid with escapes, a leading space or a second line could be sorted in more than one way.
    - {what: entries, file: "status-*.po", in_order: '^(?:#~ )?msgid "(?! )([^"\\\n]+)"\n(?!(?:#~ )?")'}
    - records: all

- name: keyed-json
  operations: [split and merge, format knowledge]
  forward: >-
    Move {file} to key-based JSON. Give each entry, obsolete ones included, a short, unique snake_case key. In
    source.json map each key to its msgid, or to [msgid, msgid_plural]. In target.json map it to its msgstr, or to the
    array of its plural forms. In meta.json map it to an object with whichever it has of "context", "obsolete" (true)
    and "comments" (its comment lines, exactly, with their marks). The header is the entry with the key "_header"; put
    any text outside an entry in meta.json under "_loose". Keep all strings exactly, with JSON's quoting and escapes
    in place of PO's.
  inverse: >-
    Build the gettext catalogue {file} from source.json (msgid, or [msgid, msgid_plural]), target.json (msgstr, or its
    plural forms) and meta.json ("context" is the msgctxt, "comments" are lines to write as they are before the entry,
    and "obsolete" entries take #~), joined by key. The "_header" entry comes first, and "_loose" text goes last, as
    it is. Drop the keys, keep all strings exactly, with PO's escapes, and add nothing.
  outputs: [source.json, target.json, meta.json]
  checks:
    - parses_as: json
  measures:
    - {what: entries, file: source.json, new_form: '"\w+"\s*:', per_record: entry}
    - {what: entries, file: target.json, new_form: '"\w+"\s*:', per_record: entry}
    - {what: entries with comments, file: meta.json, new_form: '"comments"\s*:', per: &commented '^#[.:, ].*\S\n(?=msg(?!id ""\nmsgstr))'}
    - records: all

- name: swap-direction
  operations: [string manipulation, domain knowledge]
  forward: >-
    Turn {file} round for a back-translation review, as reversed.po. In every entry that has a non-empty msgstr and
    no plural, apart from the header and obsolete entries, exchange the msgid and the msgstr, and add a comment line
    "#. (reversed)". In all entries, rewrite each reference path:line as line@path. Keep
    everything else exactly, even if two entries end up with the same msgid.
  inverse: >-
    Write reversed.po as {file}. In every entry with the comment "#. (reversed)", exchange the msgid and the msgstr
    and remove that comment. Rewrite each reference line@path as path:line. Keep everything else exactly.
  outputs: [reversed.po]
  checks:
    - parses_as: translation
    - lacks_pattern: '^#: .*:\d+$'
  measures:
    - what: entries
      new_form: '^#\. \(reversed\)'
      per: '^msgstr (?:""\n)?"[^"]'
      skip: '^msgid ""\nmsgstr.*(?:\n".*)*'
    - {what: entries, old_form: '^(msgid "(.+)"\nmsgstr "(?!\2"$).+")$'}
    - {what: references, old_form: '(?<!\S)\S+:\d+(?!\S)', within: '^#: .*'}
    - records: all

- name: review-sheet
  operations: [format knowledge, referencing]
  forward: >-
    Turn {file} into a sheet for reviewers. In review.tsv, under the tab-separated header id, context, source, plural,
    form, translation, state, write a row for each msgstr but the header entry's, with entries numbered from 1, a
    plural form's index as form, and "obsolete" as the state of an obsolete entry. Write strings unwrapped and without
    their outer quotation marks, keeping PO's escapes and any outer spaces. In notes.txt, copy the header entry with
    its comments under "[header]", each other entry's comment lines, exactly, under its id in brackets, such as "[3]",
    and any other text under "[loose]".
  inverse: >-
    Build the gettext catalogue {file} from review.tsv and notes.txt. Begin with the text under "[header]". Rows with
    one id are one entry: context is its msgctxt if not empty, source its msgid, plural its msgid_plural, and each
    translation its msgstr, indexed by form if there is one. The strings are already escaped. Put the lines under its
    id in brackets, such as "[3]", before the entry, write an obsolete entry with #~, and end with any text under
    "[loose]". Add nothing.
  outputs: [review.tsv, notes.txt]
  checks:
    - {file: review.tsv, pattern: '^id\s+context\s+source'}
    - {file: review.tsv, lacks_pattern: '^msgstr'}
  measures:
    - what: translations
      file: review.tsv
      new_form: '^\d+\t'
      per: '^(?:#~ )?msgstr'
      skip: '^msgid ""\nmsgstr.*'
    - {what: entries with comments, file: notes.txt, new_form: '^\[\d+\]', per: *commented}
    - records: all
