# What in a job's sentence points to each playbook. Each sign is a regular expression for the start
# of a word. `_` stands for a space, a hyphen or nothing, and `~` for the rest of a word and a few more.
# A sure sign, which is a task with its object, counts seven times, and a strong one three times. With
# less than two, or two and a rival as good, the choice is general. A word of _related.yml counts as
# a weak sign, so make that file again after a change here. Measure with tests/bench/playbooks.py.
support:
  strong: >-
    support_(?:ticket|request|quest|e_?mail|agent|desk|team|our|custom) (?:customer|tech|technical|it|line)_(?:support|service|care)
    refund warranty_claim help_desk help_cent complain faq reception front_desk concierge
    (?:answer|handl|field|deal)~(?:questions|requests|quer|enquir|inquir|tickets|calls|messages)
    (?:repl|respond)\w*_to (?:help|tell|advis|assist|guid|answer)\w*_(?:\w+_){0,2}(?:custom|guest|subscriber|visitor|tenant|shopper|patient|resident|member|caller|client|parents)
    kundenanfrag kundenservice beantwort rückgabe erstattung reklamation beschwerd soporte reembols
    devoluci (?:ayud|aide|hilf)~(?:client|kunden) atend atenci[oó]n_al respond[ea] rembours r[ée]pond réclamation rispond beantwoord 問い?合わ?せ 質問に 返品 返金 サポート 客服 回答
  weak: answer customer returns warrant guest tenant visitor tickets?\b question booking orders?\b deliver shipping opening_hours kunde client
staff-policies:
  sure: >-
    (?:employee|staff|company|hr|team|personnel)_(?:hand_?book|manual|polic|benefits|rules)
    (?:leave|holiday|vacation|expenses?|travel|pto|sickness|work|working|workplace)_(?:polic|rules|allowance|entitle)
    (?:parental|sick|annual|maternity|paternity)_(?:leave|pay) hr_(?:quest|help|assist|desk|bot)
    (?:staff|employee|colleague|new_hire|new_starter|new_joiner|worker)~(?:polic|hand_?book|benefits|leave\b|pto\b|pension|time_off|entitle|payroll|code_of_conduct|holiday|vacation|overtime|401)
    reisekostenricht mitarbeiterhandbuch personalhandbuch betriebsvereinbar urlaubs(?:regel|anspr) mitarbeit~(?:urlaub|richtlin|regel)
    règlement_intérieur salariés~(?:congé|mutuelle) empleados~(?:vacaciones|política|permiso) manual_del_empleado 就業規則 社内規[程定則] 福利厚生 员工手册
  weak: overtime union_agreement polic(?:y|ies) hand_?book hr\b employee staff new_hire benefits onboard leave\b payroll richtlinie mitarbeit congé empleado rh\b
product-docs:
  sure: >-
    (?:question|answer|explain|help|look|guide|walk|tell|show)(?:(?!writ|draft|updat|build|fix|debug|design|test|creat|develop\b|review|mak|cod[ei]|document\b).){0,60}\b(?:api\b|sdk\b|cli\b|docs\b|documentation|(?<!staff.)(?<!employee.)manuals?\b|user_guide)
    (?:users?|customers?|people|owners?|admins?|developers?|technicians?)~(?:install|configur|set_up|troubleshoot|integrat|how_to_use|(?<!can.)use_our)
    how_(?:to_use_(?:our|the)|our_\w+_works) bedienungsanleit fragen~(?:dokumentation|api\b|software) mode_d.emploi
    (?:pregunt|duda|question)~(?:documentaci|api\b|logiciel) 取扱説明書 マニュアル 使い方
  strong: troubleshoot documentation user_guide
  weak: docs\b manual install feature firmware error_(?:code|message) our_(?:app|software|product|platform) handbuch anleitung
document-review:
  sure: >-
    (?:review|check|assess|evaluat|scor(?:e|ing)|screen|vet\b|grad(?:e|ing)|mark(?:s|ing)?\b|judg|rat(?:e|ing)\b|rank|audit|flag|shortlist|feedback|critique|go_(?:through|over)|read)~(?:(?<!smart.)contracts?\b|agreement|ndas?\b|leases?\b|clause|(?<!web.)applica[nt]|cvs?\b|r[eé]sum[eé]s|essay|proposal|tender|bids\b|submission|coursework|assignment|homework|candidate|abstracts|lab_report|thes[ie]s|claims_against|exam_(?:script|paper|answer)|terms\b)
    rubric mark(?:ing)?_scheme (?:review|check|assess|evaluat|scor|compar|audit)\w*.{0,60}(?:criteria|checklist|against_(?:our|the|my)|compliance)
    (?:prüf|bewert|benot)~\w*(?:vertr[aä]g|bewerbung|aufs[aä]tz|antr[aä]g) (?:vertr[aä]g|bewerbung|aufs[aä]tz|antr[aä]g)~(?:prüf|bewert)
    (?:revis|evalú|evalu|évalu|vérifi|examin|analys|corrig|calific|reli[st])~(?:contrat|candidat|solicitud|currícul|ensayo|copies|redaccion|dissertation) 契約書 審査 採点 审核 审查
  strong: ndas?\b before_(?:i|we)_sign
  weak: contract clause criteria applicant grading review red_flag risky
research:
  strong: >-
    research literature investigat fact_check due_diligence competitor stud(?:y|ies)_(?:on|about) papers\b find_out
    look_into background_on precedent family_history dig_(?:up|into) case_law prior_art genealog what_is_known (?:find|gather|collect)~(?:evidence|sources|studies|grants)
    (?:brief|summari[sz]|monitor|track|follow|up_to_date)~(?:news|developments|trends|studies|regulat|legislat)
    recherch studien 調査 調べ 研究 論文
  weak: summari[sz] sources evidence compar find\b news trends patent scientific monitor studies citation market\b
writing:
  sure: >-
    (?:writ|draft|updat|improv)\w*_(?:\w+_){0,3}(?:documentation|docs\b|manual|user_guide|hand_?book|polic|faq|cover_letter|essay|proposal|application\b)
  strong: >-
    proof_?read copy_edit edit(?:s|ing|or)?\b rewrit reword rephras polish_(?:my|our|the) translat blog newsletter novel\b manuscript
    speech ghost_?writ release_notes press_release poem poetry screenplay lyrics memoir minutes\b
    (?:writ|draft|compos)~(?:letter|e_?mail|stor[yi]|article|report|note|message|summar|chapter|announce|description|toast|card)
    lektor korrigier übersetz schreib redact rédig tradu escrib écri scriv vertaal plain_(?:english|language) 記事 文章 翻訳 校正 執筆 翻译
  weak: writ draft article stor(?:y|ies) grammar tone\b letter e_?mail proposal chapter essay style spelling prose
code-review:
  sure: >-
    code_review コードレビュー プルリク (?:review|check|look|comment|prüf|revis|reli[st])~(?:pull_request|merge_request|prs\b|diffs?\b)
    (?:review|audit|check|inspect|critique|prüf|revis)~(?:code\b(?!_of)|código|commit|patch|python|(?:java|type)script|rust\b|java\b|sql|terraform|migrations|dockerfile|smart_contract)
  strong: pull_request merge_request diffs?\b
  weak: review vulnerab lint
programming:
  strong: >-
    refactor debug implement unit_test programmier code_?base pair_program npm\b wordpress build~fail ci_(?:pipeline|build) flaky
    (?:writ|fix|build|maintain|migrat|develop|port\b|upgrad|add\b|automat|creat)~(?:code\b|bugs?\b|tests\b|scripts?\b|apps?\b|api\b|website|plugin|features?\b|dependenc|service\b|backend|frontend|macros)
    programa[rc]?\b depur débog 実装 バグ プログラ
  weak: >-
    code\b coding python javascript typescript react\b django rails\b rust\b java\b kubernetes terraform bash\b powershell
    api\b bugs?\b deploy software website docker repo\b repository git\b server c\+\+ css\b php\b
data:
  strong: >-
    analy[sz](?!e_my_dream) spreadsheet dashboard data\b(?!_(?:protec|priv)) dataset sql\b csv\b excel\b statistics\b metrics kpi forecast reconcil
    chart(?:s|ing)?\b plot_(?:our|the|my)_\w+_(?:by|over) bookkeep cash_flow pivot
    (?:categori[sz]|track|total|sort|tally|sum_up)~(?:expenses|spending|transactions|receipts)
    auswert werte~aus\b analiz analis données datos dados 分析 データ 集計
  weak: numbers figures revenue survey budget expenses invoice totals report tax\b profit sales results sold\b trends graph zahlen
planning:
  strong: >-
    plan(?:s|ning|ner|e|en)?\b schedul rota\b roster organi[sz](?:e|ing) coordinat itinerar roadmap agenda timetable
    logistic action_items to_do prioriti[sz] project_manag (?:track|manag|keep)~(?:deadline|calendar|tasks|project|milestone|inventory|stock\b)
    planific planifi organiz[ae] organisier dienstplan schichtplan 計画 予定 シフト 计划
  weak: project meeting deadline task event sprint inventory shift calendar track trip wedding operations
tutoring:
  sure: >-
    (?:teach|quiz|test|drill|tutor)_(?:me|us|my_(?:son|daughter|kid|child))\b
    (?:me|us|son|daughter|kids?|child|children|students?|old)_(?:to_)?(?:learn|practi[cs]|study|revise)
  strong: >-
    tutor teach(?!er) quiz homework exam(?:s|en)?\b flash_?card lesson revis(?:e|ion)_for practi[cs]e_(?:my|\w+_with_me) study_for mock_interview
    explain~(?:to_me|beginner|like_i) (?:help|explain)~(?:maths?\b|algebra|fractions|calculus|physics|chemistry|grammar\b)
    nachhilfe lernen vokabel bring_mir enseñ enséñ aprend estudiar apprend révis(?:er|ions) insegn ensin 教えて 勉強 学習 練習 学习
  weak: learn student explain practi[cs] beginner math algebra course pupil vocabulary coach understand conversation gcse
sales:
  sure: >-
    (?:writ|draft|creat|plan|come_up)~(?:ads?\b|advert|cold_e_?mail|product_description|social_media|linkedin|instagram|marketing|landing_page|sales_(?:e_?mail|pitch)|listings) werbetext
  strong: >-
    marketing leads\b prospect cold_(?:e_?mail|call) outreach (?:ad|e_?mail|launch|fundraising)_campaign seo\b advert ads?\b ad_copy slogan tagline
    social_media instagram linkedin tiktok landing_page pitch (?<!we.)sell\b upsell promote product_description sales_(?:e_?mail|call|rep|team) objections
    vertrieb werbung publicit anuncios redes_sociales réseaux_sociaux 営業メール 広告 マーケティング 营销
  weak: sales brand promot posts conversion pricing deals?\b crm\b launch campaign audience ventas
# Jobs that borrow another playbook's words.
general:
  sure: >-
    game_master dungeon d&d role_?play pretend spielleit (?:fill|complet)\w*_(?:in_|out_)?(?:\w+_){0,2}(?:questionnaire|forms?\b)
    triage~(?:bug|issue) (?:organi[sz]e|sort|tidy|rename)~(?:photos|files|folder|downloads|music|inbox|notes)
  strong: >-
    recipe dream horoscope tarot joke companion therap meditat workout (?:life|fitness|running|career)_coach trivia
    recommend~(?:book|film|movie|music|wine)
