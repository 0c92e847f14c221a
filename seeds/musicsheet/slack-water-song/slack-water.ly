\version "2.24.0"

% Slack Water, for the Ennerby Quay singers' spring concert
% Down a tone from the first draft: the altos could not hold the top F sharp.

\header {
  title = "Slack Water"
  subtitle = "A ferry song"
  instrument = "Medium voice and piano"
  copyright = "Rehearsal copy"
  tagline = ##f
}

\paper {
  #(set-paper-size "a4")
  indent = 14\mm
  ragged-last-bottom = ##t
}

global = {
  \key g \major
  \time 3/4
  \tempo "Gently rocking" 4 = 84
}

melody = \relative c' {
  \global
  \dynamicUp
  R2. |
  r4 r d\p |
  \repeat volta 2 {
    g4. a8 b4 |
    d2 b4 |
    c8( b) a4 g |
    a2 d,4 |
    e4.\< fis8 g4 |
    c4( b) a\! |
    b4. g8 e4 |
    d2 \breathe d'4\mf |
    % bar 11: the second verse needs a breath after the long note
    e4. d8 c4 |
    d4( b) g |
    \tuplet 3/2 { a8( b c) } b4 a |
    b2\> ais8( b) |
    c4.\p a8 e4 |
    g2 fis4 |
  }
  \alternative {
    { g2 d4 | }
    { g2.~ | }
  }
  g4 r r |
  r4 b\pp^\markup { \italic "almost spoken" } a |
  g2.\fermata \bar "|."
}

verseOne = \lyricmode {
  \set stanza = "1."
  The rope lies a -- sleep on the green har -- bour stair,
  the gulls have gone in -- land, there's salt on the air;
  so wait for the turn -- ing, the lamp burn -- ing bright,
  and cross when the tide is right.
  The night. __
  Slack wa -- ter.
}

verseTwo = \lyricmode {
  \set stanza = "2."
  _ lamps on the far side come out one by one,
  the nets are all fold -- ed, the mar -- ket is done;
  and no -- one is call -- ing, and no -- thing in sight,
  but oars dip -- ping in -- to
}

upper = \relative c' {
  \global
  r8 d\p( g b a g) |
  <c, fis a>2 r4 |
  \repeat volta 2 {
    r8 b( d g d b) |
    r8 d( fis b fis d) |
    <e g c>4 <e a> <cis e g> |
    <d fis>2 r4 |
    r8 c( e g e c) |
    << { a'4 g fis } \\ { e2 dis4 } >> |
    <b e g>2 <a cis g'>4 |
    <a d fis>4 \acciaccatura b'8 a4-. <fis c'>-> |
    <g c e>2\mf <e g c>4 |
    <g b d>2\arpeggio <d g b>4 |
    <e a c>4 <e g b> <e fis a> |
    <dis fis b>2. |  % let this ring; no pedal change
    r8 e\p( a c a e) |
    <b d g>2 <a c fis>4 |
  }
  \alternative {
    { <b d g>2 r4 | }
    { r8 b( d g b d) | }
  }
  <g, c ees>2.\> |
  <g b d>4\pp r <c, fis> |
  <b d g>2.\fermata
}

lower = \relative c {
  \global
  \clef bass
  g4\sustainOn d' b' |
  d,2\sustainOff d,4 |
  \repeat volta 2 {
    <g d'>2. |
    b2 g4 |
    a4 c a |
    d4 a8 fis d4 |
    c'2 b4 |
    a4 b b, |
    e2 a4 |
    d,2 d'4 |
    % Small hands may leave out the lower octave.
    <c, c'>2. |
    <b b'>2 b'4 |
    a4. b8 c4 |
    b4 fis b, |
    a'2 c4 |
    d2 d,4 |
  }
  \alternative {
    { g4 d' r | }
    { <g, d'>2. | }
  }
  c2._\markup { \italic "rit." } |
  d4 r d, |
  <g, g'>2.\fermata
}

% The flute is optional. If there is none, the pianist plays bar 2 up an octave.
flute = \relative c'' {
  \global
  R2. |
  r8 d\p( fis a c a) |
  \repeat volta 2 {
    b2.~^\markup { \small "second time only" } |
    b8 a( fis d) fis4 |
    g4.( e8 cis4) |
    d8( e16 fis) a4 r |
    R2. |
    e8\<( fis g a) b4\! |
    g4-- e-- cis-- |
    d2\trill r4 |
    g8\mf( a) c4. e8 |
    d4.( b8 g4) |
    \grace b8 a4( g) c8( a) |
    fis4\>( dis) b\! |
    r4 e8\p( a c e) |
    d4( b) \tuplet 3/2 { c8( a fis) } |
  }
  \alternative {
    { g2 r4 | }
    { g4 b16( d g8) r4 | }
  }
  ees4.\>( c8 g4) |  % the borrowed chord: do not hurry it
  b4\pp r r |
  d,2.\fermata
}

guitar = \chordmode {
  g2. | d:7 |
  \repeat volta 2 {
    g2. | b:m | a2:m7 a4:7 | d2. |
    c2. | a2:m b4:7 | e2:m a4:7 | d2.:7 |
    c2. | g/b | a:m | b |
    a2.:m | g2/d d4:7 |
  }
  \alternative { { g2. | } { g2. | } }
  c2.:m | g2/d d4:7 | g2. |
}

\score {
  <<
    \new ChordNames { \guitar }
    \new Staff \with { instrumentName = "Flute" midiInstrument = "flute" } { \flute }
    \new Staff \with { instrumentName = "Voice" midiInstrument = "choir aahs" } {
      \new Voice = "singer" { \melody }
    }
    \new Lyrics \lyricsto "singer" { \verseOne }
    \new Lyrics \lyricsto "singer" { \verseTwo }
    \new PianoStaff \with { instrumentName = "Piano" } <<
      \new Staff = "right" { \upper }
      \new Staff = "left" { \lower }
    >>
  >>
  \layout {
    \context {
      \Lyrics
      \override LyricText.font-size = #0.5
    }
  }
  \midi { \tempo 4 = 80 }
}
