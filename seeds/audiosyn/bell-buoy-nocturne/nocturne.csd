<CsoundSynthesizer>
<CsOptions>
-o nocturne.wav -W -3 -d
</CsOptions>
<CsInstruments>
; Bell Buoy Nocturne, third draft
; Everything is sent to instr 99, which must stay last.

sr = 48000
ksmps = 32
nchnls = 2
0dbfs = 1

#define SEND #0.35#
#define TAIL #6#

seed 1187                       ; fixed, so that renders can be compared
gaRevL init 0
gaRevR init 0
giSine ftgen 0, 0, 16384, 10, 1

; Pans a signal, plays it and feeds the reverb
opcode Place, 0, aki
  aIn, kPan, iSend xin
  aL, aR pan2 aIn, kPan
  outs aL, aR
  gaRevL += aL * iSend
  gaRevR += aR * iSend
endop

instr 1 ; FM bell: p4 dB, p5 pitch, p6 index, p7 pan
  iAmp = ampdbfs(p4)
  iFreq = cpspch(p5)
  aEnv expon 1, p3, 0.0008
  kIndex expon p6, p3 * 0.6, 0.2
  aMod poscil kIndex * iFreq, iFreq * 1.41, giSine
  aBell poscil aEnv * iAmp, iFreq + aMod, giSine
  aHum poscil aEnv * iAmp * 0.3, iFreq * 0.503, giSine  ; slightly sharp, so that it beats
  aGate linseg 0, 0.002, 1, p3 - 0.052, 1, 0.05, 0
  Place (aBell + aHum) * aGate, p7, $SEND
endin

instr 2 ; drone: p4 dB, p5 pitch, p6 highest cutoff
  iFreq = cpspch(p5)
  kEnv linen ampdbfs(p4), p3 * 0.3, p3, p3 * 0.4
  kDrift randi 0.004, 0.7
  aOne poscil kEnv, iFreq * (1 + kDrift), 2
  aTwo poscil kEnv, iFreq * 0.997, 3
  kCut expseg 140, p3 * 0.55, p6, p3 * 0.45, 180
  aOut moogladder aOne + aTwo, kCut, 0.28
  Place aOut, 0.5, 0.2
endin

instr 3 ; string: p4 dB, p5 pitch, p6 pan
  iFreq = cpspch(p5)
  if iFreq > 500 then
    iBright = 5200              ; the top notes were getting lost
  else
    iBright = 2900
  endif
  aStr pluck ampdbfs(p4), iFreq, iFreq, 0, 1
  aStr tone aStr, iBright
  aDamp linseg 1, p3 - 0.08, 1, 0.08, 0
  Place aStr * aDamp, p6, $SEND * 1.4
endin

instr 4 ; one wave: p4 dB, p5 and p6 pan from and to
  kPhase line 0, p3, 1
  kSwell tablei kPhase, 4, 1
  aNoise pinkish ampdbfs(p4)
  aSurf butterbp aNoise, 350 + kSwell * 1400, \
                 600 + kSwell * 900
  kPan line p5, p3, p6
  Place aSurf * kSwell, kPan, 0.12
endin

instr 99 ; reverb: p4 feedback
  xtratim $TAIL
  aL, aR reverbsc gaRevL, gaRevR, p4, 7400
  outs aL, aR
  clear gaRevL, gaRevR
endin
</CsInstruments>
<CsScore>
f 2 0 8192 10 1 0.5 0.33 0.25 0.2 0.16 0.14     ; dull saw
f 3 0 8192 10 1 0 0.3 0 0.18 0 0.11             ; hollow
f 4 0 1025 7 0 380 1 120 0.62 525 0             ; swell, break, backwash

t 0 54 32 54 44 63 60 46

i 99 0 66 0.87

; surf
;   start  dur   dB   from  to
i 4  0     9.5  -17   0.2   0.7
i 4  7.25  11   -14   0.8   0.35
i 4  16    8    -19   0.4   0.1
i 4  27.5  12.5 -12   0.15  0.9
i 4  38    9    -10   0.7   0.3
i 4  52    13   -18   0.5   0.55

; drone on D, sinking to B flat under the tune
i 2  2     24   -22   6.02  900
i 2  10    17   -27   6.09  1250
i 2  24    20   -21   5.10  1600
i 2  30.5  12   -28   7.05  2100
i 2  42    22   -23   6.02  640

; the buoy: never quite regular
;   start  dur   dB   pitch index pan
i 1  4     7    -16   8.02  4.2   0.72
i 1  5.35  5    -24   .     2.6   .
i 1  12.1  7.5  -15   .     4.8   0.7
i 1  19.6  6    -18   .     3.5   0.74
i 1  20.45 4    -27   .     1.9   .
i 1  33    8    -13   8.02  5.5   0.68
i 1  35.2  6    -25   8.09  2.2   0.18    ; a second buoy, farther out
i 1  41.75 7    -21   .     3     0.21
i 1  49    9    -17   8.02  3.8   0.73
i 1  57.5  8.5  -26   .     1.4   0.76

; tune, first time
i 3  14    1.5  -15   8.09  0.4
i 3  +     0.5  -19   8.07  .
i 3  +     1    -17   8.05  .
i 3  +     3    -16   8.04  0.36
i 3  21.5  0.75 -18   8.05  0.42
i 3  +     .    -17   8.07  .
i 3  +     3.5  -14   8.02  0.45

; answer, higher and pressing on
i 3  29    1    -14   9.02  0.55
i 3  +     0.5  -17   9.00  .
i 3  +     .    -18   8.10  .
i 3  +     2.25 -13   9.05  0.6
i 3  36    0.33 -19   9.04  0.58
i 3  +     .    -18   9.02  .
i 3  +     0.34 -16   9.00  .
i 3  +     4    -12   8.09  0.5

; last chord, rolled. Try it without the E?
i 3  50    7    -18   7.02  0.3
i 3  ^+0.2 .    -20   7.09  0.42
i 3  ^+0.25 .   -21   8.04  0.54
i 3  ^+0.4 8    -19   8.05  0.66
e
</CsScore>
</CsoundSynthesizer>
