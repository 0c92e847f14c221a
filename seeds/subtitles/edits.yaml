- name: to-webvtt
  operations: [format knowledge]
  forward: >-
    Convert {file} to WebVTT as {stem}.vtt. Start with the WEBVTT line, write times as HH:MM:SS.mmm, and keep
    every cue's text, tags and line breaks exactly. Put any position that follows an end time, and any text
    that is not part of a cue, in a NOTE block before the cue that it belongs to.
  inverse: >-
    Convert the WebVTT file {stem}.vtt to SubRip as {file}: cues numbered from 1, times as HH:MM:SS,mmm, and
    text, tags and line breaks exactly as they are. A NOTE block holds either a position, which goes back after
    the next cue's end time, or loose text, which goes back where it stands.
  outputs: ["{stem}.vtt"]
  checks:
    - contains: WEBVTT
    - pattern: '\d\d\.\d{3} --> '
  measures:
    - {what: cues, old_form: '\d+:\d\d:\d\d,\d{3}(?= *-->)'}
    - {what: cues, new_form: '\d\d\.\d{3} +--> +[\d:]+\.\d{3}', per_record: "*cue"}
    - records: all

- name: to-json-durations
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Turn {file} into {stem}.json: an array with an object for each cue, holding "start_ms" (whole
    milliseconds), "duration_ms", "lines" (its text lines, exactly, tags included) and, only if something
    follows its end time, "position". Write any text outside a cue as an object {"loose": TEXT} in its place.
  inverse: >-
    Write {stem}.json as the SubRip file {file}. Each object is a cue that starts at "start_ms", lasts
    "duration_ms" and shows "lines"; a "position" goes after its end time. Number the cues from 1 and write times
    as HH:MM:SS,mmm. An object with "loose" is plain text to write in its place.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: duration_ms
  measures:
    - {what: cues, new_form: '"duration_ms"\s*:', per_record: "*cue"}
    - {records: all, fields: text}

- name: relative-times
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.rel with relative times. Replace each cue's number and timing line with one line
    "@ gap=G dur=D", where G is the milliseconds from the previous cue's end (from zero for the first cue;
    negative if they overlap) and D is the cue's length in milliseconds. Anything after the end time stays at
    the end of that line. Keep all other text exactly.
  inverse: >-
    {stem}.rel holds subtitles with relative times: a line "@ gap=G dur=D" opens a cue that starts G
    milliseconds after the previous cue's end (after zero for the first) and lasts D milliseconds. Write it as
    the SubRip file {file}, with cues numbered from 1 and times as HH:MM:SS,mmm. Anything after "dur=D" goes after
    the end time. Keep all other text exactly.
  outputs: ["{stem}.rel"]
  checks:
    - pattern: '^@ gap=-?\d+ dur=-?\d+'
    - lacks_pattern: '\d,\d{3} --> \d'
  measures:
    - {what: cues, new_form: '^@ gap=-?\d+ dur=-?\d+', per_record: "*cue"}
    - {records: all, fields: text}

- name: script-and-timing
  operations: [split and merge, referencing]
  forward: >-
    Separate the words of {file} from its timing. In script.txt, write each cue's text exactly, under a line
    "[cN]" where N is its place in the file, and any text outside a cue under a line "[loose]". In timing.csv,
    with the header id,start,end,position, write a row for each cue, with times as HH:MM:SS.mmm and, as
    position, whatever follows its end time. script.txt must hold no timing.
  inverse: >-
    Join script.txt and timing.csv into the SubRip file {file}. The text under a line "[cN]" belongs to the row
    with that id. Number the cues from 1, write times as HH:MM:SS,mmm with the row's position, if any, after the
    end time, and keep the text and its line breaks exactly. Text under "[loose]" goes back as it is.
  outputs: [script.txt, timing.csv]
  checks:
    - {file: script.txt, lacks_pattern: '\d,\d{3} --> \d'}
    - {file: timing.csv, pattern: 'id"?, ?"?start"?, ?"?end'}
  measures:
    - {what: cues, file: script.txt, new_form: '^\[c(\d+)\]', per_record: "*cue", distinct: true}
    - {what: timings, file: timing.csv, new_form: '\d\d\.\d{3}"?, ?"?\d+:\d\d:', per_record: "*cue"}
    - records: all

- name: deal-into-tracks
  operations: [split and merge, sorting]
  forward: >-
    Deal the cues of {file} in turn into two SubRip files: the first, third, fifth and so on into track-a.srt,
    and the others into track-b.srt. Number each file's cues from 1, and keep every time and text exactly. Any
    text outside a cue goes at the top of track-a.srt.
  inverse: >-
    Merge track-a.srt and track-b.srt into one SubRip file, {file}, sorted by start time and numbered from 1.
    Keep every time and text exactly, and any text outside a cue at the top.
  outputs: [track-a.srt, track-b.srt]
  checks:
    - parses_as: subtitles
  rules:
    - The first, third, fifth and later odd cues are in track-a.srt and the even ones in track-b.srt, with none in both.
  measures:
    # Each match of these patterns takes in two cues.
    - {what: even cues, file: track-b.srt, new_form: '\d *-->', per: '\d *-->[\s\S]*?\d *-->'}
    - {what: odd cues, file: track-a.srt, new_form: '\d *-->', per: '\d *-->[\s\S]*?\d *-->'}
    - {what: even cues, file: track-a.srt, old_form: '\d *-->[\s\S]*?^([\d:,.]+ *-->.*\n.*)'}
    - records: all

- name: longest-first
  operations: [sorting, numerical reasoning]
  forward: >-
    List the cues of {file} in {stem}.tsv, longest on screen first, under the tab-separated header
    seconds, start, position, text. Give seconds to three decimals, start as HH:MM:SS,mmm, as position whatever
    follows the end time, and the text exactly, with \n for a line break. Any text outside a cue gets a last row
    with only its text.
  inverse: >-
    Write {stem}.tsv as the SubRip file {file}, sorted by start and numbered from 1. A cue ends "seconds" after
    its start, its position, if any, follows the end time, and \n in its text is a line break. A row with no start
    is loose text, to be written at the top.
  outputs: ["{stem}.tsv"]
  checks:
    - pattern: '^seconds\s+start'
    - lacks_pattern: '\d,\d{3} --> \d'
  measures:
    - {what: cues, new_form: '^"?\d+\.\d+"?\t', per_record: "*cue"}
    - {what: cues, in_order: '^"?(-?\d+\.\d+)"?\t', by: number, descending: true}
    - {records: all, fields: text}
