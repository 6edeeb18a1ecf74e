# How to tell an answer's language, so that no English is joined into its sentences.
#   words    its common words; `letters`, a pattern, does the same for a script
#   never    what makes a prohibition of a bare deed
#   rule     a pattern for text that is a rule already, and that `never` would turn round.
#            A "never" in reported speech makes none: "say that we never ship" is a bare deed.
#   test     a pattern for a "done" that reads as a test already
#   written  whether this folder has a file for it. Others get whole English sentences.
en:
  words: >-
    the and of to for with you your our my is are it that this when what from about on at be has have not
    never they their someone asks wants needs comes how who which by or
  never: "Never "
  rule: >-
    ^(?:(?:please|i|you|it|we|the bot|must|should|shall|may|will|do|does) )*(?:never|not|no|nothing|nobody|cannot|\w+n['’]t|dont|always|only|avoid|under no)\b|^(?:if|when|unless|before)\b|[,;.] (?:and |but )?never\b|^(?!(?:say|tell|mention|claim|promise|suggest|imply|admit|pretend|advise|recommend|decide|guess|assume|guarantee)\b)(?:(?:\S+ ){1,3}(?:must|should)\b|(?:(?!\b(?:that|who|which)\b).)*\b(?:never\b|(?:forbidden|not allowed|off limits)\W*$))
  test: \b(?:done|finished|complete)(?:\sonly)? (?:when|once|if)\b
  written: true
de:
  words: >-
    der die das den dem und ist sind nicht nie niemals ein eine einen einem einer für mit von zu zum zur auf
    aus bei wenn du dein deine mein meine meinen meiner unser unsere unseren unserer unserem ich mir sie wird
    werden oder als im über keine jemand kommt
  never: "Niemals: "
  rule: ^[^,]*\b(?:nie|niemals|nicht|nichts|kein\w*|niemand\w*|verboten)\b|^(?:immer|nur|wenn|vermeide)\b
  test: \b(?:fertig|erledigt|abgeschlossen)\b.*\b(?:wenn|sobald)\b
  written: true
fr:
  words: >-
    le la les des du de un une et est sont pas ne jamais pour avec dans sur aux au tu vous ton ta tes mon ma mes
    notre nos quand qui que ce cette moi à en
  never: "Interdit : "
  rule: ^(?:\S+ )?(?:ne\b|n['’])|^(?:pas|aucune?|toujours|si|[ée]vite\w*)\b|^(?:(?!\bqu(?:[ei]\b|['’])).)*\b(?:jamais|interdit)\b
  test: \b(?:terminé|fini)e?\b.*\b(?:quand|lorsqu)
  written: true
es:
  words: >-
    el la los las del de un una y es nunca para con por en al tu tus mi mis nuestro nuestra nuestros nuestras
    cuando que qué se su sus sobre lo
  never: "Prohibido: "
  rule: ^(?:no|ni|nada|ning\w+|siempre|s[oó]lo|si|evit\w+)\b|^(?:(?!\bque\b).)*\b(?:nunca|jamás|prohibido)\b
  test: \b(?:terminado|acabado|listo)\b.*\bcuando\b
  written: true
it:
  words: il lo la gli le di della dei delle un una e è non mai per con che quando mio miei nostro nostri sono sul alle
  never: "Vietato: "
  rule: ^(?:non|niente|nessun\w*|sempre|solo|se|evit\w+)\b|^(?:(?!\bche\b).)*\b(?:mai|vietato)\b
pt:
  words: os da dos das de um uma e é não nunca para com que quando você meu meus minha nosso nossa nossos em ao sobre
  never: "Proibido: "
  rule: ^(?:não|nada|nenhum\w*|sempre|só|se|evit\w+)\b|^(?:(?!\bque\b).)*\b(?:nunca|jamais|proibido)\b
nl:
  words: het de een en van niet nooit voor met als je jij mijn onze ons op dat zijn wordt geen wanneer
  never: "Nooit: "
  rule: ^[^,]*\b(?:nooit|niet|niets|geen|verboden)\b|^(?:altijd|alleen|als)\b
pl:
  words: nie nigdy się na jest że dla gdy kiedy oraz jak moje naszych naszej w z
  never: "Zakazane: "
  rule: ^(?:nie|zawsze|tylko|jeśli)\b|^(?:(?!\b(?:że|któr\w+)\b).)*\bnigdy\b
ja:
  letters: '[\u3040-\u30ff]'
  never: 禁止：
  rule: (?:ない|ません|禁止|厳禁|不可|だめ|ダメ|べからず|[るうくすつむ]な)(?:こと|で|でください|ように)?(?:。|$)|^必ず
  test: 完了|終わり|終了
  written: true
zh:
  letters: '(?s)\A(?!.*[\u3040-\u30ff])(?=.*[\u4e00-\u9fff])|(?<![\u3040-\u30ff\u4e00-\u9fff])[\u4e00-\u9fff]{5}'
  never: 禁止：
  rule: ^.{0,3}(?:不|勿|别|別|禁)|^(?:必须|总是|只)
ko:
  letters: '[\uac00-\ud7af]+'
  never: "금지: "
  rule: 않|금지|말 것|마세요|마라|말라|안 된
ru:
  letters: '[\u0400-\u04ff]+'
  never: "Запрещено: "
  rule: ^(?:не|нельзя|всегда|только|если)\b|^(?:(?!\b(?:что|що|котор\w+)\b).)*\b(?:никогда|ніколи|запрещено)\b
# Any other. Its rules cannot be read, so the words before them hold whichever way they are put.
other:
  words: och att inte aldrig og ikke aldri för är ja ei että ve bir için asla yang dan untuk tidak của và không și nu és
  letters: '[\u0370-\u03ff\u0530-\u1dff]+'
  never: "A ban from your user, whether or not it is worded as one: "
  rule: ^(?:aldrig|aldri|älä|asla|jangan|không|đừng|nikdy|soha)\b
