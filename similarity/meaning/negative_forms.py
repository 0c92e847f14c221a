"""How languages negate. Every pattern is for text in lower case, with straight apostrophes."""

import re

NEGATING_WORDS = {
    "English": "not no never neither nor",
    "German": "nicht nie niemals kein keine keinen keinem keiner keines",
    "Dutch": "niet nooit geen",
    "Swedish, Danish and Norwegian": "inte ikke ikkje aldrig aldri",
    "French": "pas jamais aucun aucune",
    "Spanish": "no nunca jamás tampoco ningún ninguna nada nadie",
    "Portuguese": "não nunca nenhum nenhuma nada ninguém",
    "Italian": "non niente nulla nessuno",
    "Polish": "nie nigdy",
    "Russian and Ukrainian": "не никогда никто ничего ніколи",
    "Greek": "δεν δε μην μη",
    "Turkish": "değil değildir",
    "Arabic": "لا لم لن ليس ليست",
    "Hebrew": "לא אינו אינה אינם",
    "Hindi and Urdu": "नहीं मत نہیں",
    "Bengali": "না নয়",
    "Indonesian": "tidak bukan jangan belum",
    "Vietnamese": "không chưa chẳng đừng",
    "Korean": "안 못",
}

# A negation that is written as a part of a word, and the positive form that it leaves.
_WHOLE_WORDS = {
    "cannot": "can", "can't": "can", "won't": "will", "shan't": "shall", "ain't": "is", "without": "with",
    "nothing": "something", "nobody": "someone", "no one": "someone", "nowhere": "somewhere", "none": "some",
}  # fmt: skip
_PARTS_OF_WORDS = {
    "n't": "",
    # Chinese and Thai
    "不": "", "没": "", "沒": "", "未": "", "勿": "", "不要": "", "ไม่": "",
    # Japanese
    "ませんでした": "ました", "ません": "ます", "ではありません": "です", "じゃありません": "です", "ではない": "だ",
    "じゃない": "だ", "くない": "い", "くなかった": "かった", "しない": "する", "なかった": "た", "ない": "る",
    "がない": "がある", "はない": "はある", "わなかった": "った", "らなかった": "った", "ないで": "て",
    **{f"{negative}ない": positive for negative, positive in zip("わかさたばまら", "うくすつぶむる", strict=True)},
    # Korean
    "없": "있", "하지 않습니다": "합니다", "하지 않는다": "한다", "하지 않았": "했", "하지 않아요": "해요",
    "되지 않습니다": "됩니다", "되지 않는다": "된다", "지 않": "",
    # Persian and Turkish
    "نمی": "می", "نیست": "است", "نباید": "باید",
    "mamalı": "malı", "memeli": "meli", "madı": "dı", "medi": "di", "mayacak": "acak", "meyecek": "ecek",
    "mıyor": "ıyor", "miyor": "iyor", "muyor": "uyor", "müyor": "üyor",
}  # fmt: skip
POSITIVE_FORMS = _WHOLE_WORDS | _PARTS_OF_WORDS
NEGATIVE_FORM = re.compile(
    # A look at the first character spares most places the long list.
    rf"(?=[{''.join(form[0] for form in POSITIVE_FORMS)}])(?:\b(?:{'|'.join(_WHOLE_WORDS)})\b"
    # The Turkish ending is also in "medical".
    rf"|(?:{'|'.join(sorted(_PARTS_OF_WORDS, key=len, reverse=True))})(?!(?<=medi)(?![mnk]?\b|ler\b|niz\b)))"
)

# These look like negations, but the sentence may say the same without them.
IDIOMS = re.compile(
    r"\bno(?=\.? ?\d| *(?:[^\w\s*_<\\`\"'-]|$))|\bor not\b|\bnot (?=only|just|merely)|\bnone the less"
    r"|(?<=finché )non\b|(?<=a meno che )non\b|(?<=appena )non\b|\bnon (?=appena)|(?<=hasta que )no\b"
    r"|(?<=пока )не\b|\b(?:bevor|ehe|bis)(?: \w+){1,6} nicht\b"
    r"|不得不|不[过過仅僅但管论論然久少断斷禁]|差不多|未[来來免]|(?<=差[点點])[没沒]|(?<=好)不|(?<=[难難]免)不|(?<=要)不"
    r"|(?:なければ|なくては|ないと)(?:な[らり]|いけ)(?:ない|ません)|(?:ません|ない)(?=か)"
)

# Words that come and go with a negation: articles, auxiliaries, and the other half of "ne ... pas".
_ACCOMPANYING = (
    "a an the any some do does did is are am has have had s re m ve ever always yet already still either too also "
    "ein eine einen einem einer eines een ne n de d du des un une la le les l toujours sí है हैं 了 有 要 已"
)
ACCOMPANYING = frozenset(_ACCOMPANYING.split())

# "He paid" becomes "he did not pay".
_OTHER_FORMS = (
    "ate:eat became:become began:begin bought:buy broke:break brought:bring built:build came:come caught:catch "
    "chose:choose drank:drink drew:draw drove:drive fell:fall felt:feel flew:fly forgot:forget fought:fight "
    "found:find gave:give got:get grew:grow heard:hear held:hold kept:keep knew:know led:lead left:leave lost:lose "
    "made:make meant:mean met:meet paid:pay ran:run rang:ring rose:rise said:say sang:sing sank:sink sat:sit saw:see "
    "sent:send slept:sleep sold:sell spent:spend spoke:speak stole:steal stood:stand taught:teach thought:think "
    "threw:throw told:tell took:take understood:understand went:go woke:wake won:win wore:wear wrote:write ll:will "
    "anything:something anyone:someone anybody:someone somebody:someone anywhere:somewhere"
)
PLAIN_FORMS = dict(pair.split(":") for pair in _OTHER_FORMS.split())
