# What in a job's sentence points to each playbook. Each sign is a regular expression for the start
# of a word, and `_` stands for a space, a hyphen or nothing. A strong sign counts three times.
support:
  strong: >-
    support refund help_desk help_cent tickets?\b complain faq troubleshoot customer_service
    (?:answer|handl|field)\w*.{0,40}(?:questions|requests|quer|enquir|inquir)
    (?:repl|respond)\w*_to kundenanfrag beantwort rückgabe erstattung reklamation soporte reembols
    devoluci rembours répondre 問い合わせ 返品 返金 サポート 客服
  weak: answer customer returns warrant guest tenant policy policies handbook inbox kunde client
research:
  strong: >-
    research literature investigat fact_check due_diligence competitor stud(?:y|ies)_(?:on|about)
    papers\b find_out recherch investig 調査 研究 論文
  weak: summari[sz] sources evidence compar find\b news trends patent case_law scientific monitor
writing:
  strong: >-
    proof_?read copy_edit edit(?:s|ing|or)?\b rewrit translat blog newsletter essay novel manuscript
    speech ghost_?writ release_notes lektor korrig übersetz schreib redact rédig tradu 翻訳 校正 執筆
  weak: writ draft article stor(?:y|ies) grammar tone letter documentation docs\b e_?mail proposal chapter
code-review:
  strong: >-
    code_review pull_request merge_request prs?\b diffs?\b コードレビュー
    (?:review|audit|check)\w*.{0,40}(?:code\b|commit|patch|python|script|rust|java|sql|terraform)
  weak: review vulnerab security lint
programming:
  strong: >-
    refactor debug implement unit_test programmier code_?base
    (?:writ|fix|build|maintain|migrat)\w*.{0,30}(?:code\b|bugs?\b|tests\b|scripts?\b|apps?\b|api\b)
  weak: code\b coding python javascript typescript react\b api\b bugs?\b deploy software website docker
data:
  strong: >-
    analy[sz] spreadsheet dashboard data\b dataset sql\b csv\b excel\b statistic metrics kpi forecast
    reconcil auswert analiz données datos 分析 データ
  weak: numbers figures chart revenue survey budget expenses invoice totals report
planning:
  strong: >-
    plan(?:s|ning|ner|e|en)?\b schedul rota\b roster organi[sz](?:e|ing) coordinat itinerar roadmap agenda
    logistic action_items to_do_list operations planific planifi 計画 予定
  weak: project meeting deadline task event sprint inventory shift calendar track trip supplier onboard
tutoring:
  strong: >-
    tutor teach quiz homework exam(?:s|en)?\b flash_?card lesson revis(?:e|ion)_for coach
    (?:me|us|son|daughter|kids?|students?)_(?:to_)?(?:learn|practi[cs]|study|understand)
    nachhilfe lernen enseñ aprend apprend 教え 勉強 学習
  weak: learn student explain practi[cs] beginner math algebra grade course pupil vocabulary
sales:
  strong: >-
    marketing leads\b prospect cold_(?:e_?mail|call) outreach campaign seo\b advert ads?\b ad_copy
    social_media instagram linkedin tiktok landing_page pitch sell product_description sales_(?:e_?mail|call)
    vertrieb werbung ventas 営業 広告 マーケティング
  weak: sales brand promot posts conversion pricing deals? crm\b launch buy
