# Words for making a bot's name from its job.

# Words after which a noun is to be expected.
before_nouns: a about an learn my on our practice practise teach the their your
# Nouns that say little, but show that the words before them are the subject.
heads: enquiries inquiries queries question questions request requests
# After "help" and one of these comes a verb.
people: >-
  admins beginners child children client clients colleagues customer customers daughter developers employees engineers
  everyone guests hires kid kids me members owners parents patients people pupils residents shoppers son students
  team tenants us user users visitors volunteers
# Verbs whose object is the bot's user, and not its subject.
addressing: advise coach onboard remind show tell train
# Nouns that keep their s before another noun.
plurals: >-
  accounts arts atlas benefits bias calories canvas chaos christmas claims communications cookies customs diabetes docs
  earnings goods hours lens maths minutes movies news operations papers relations returns sales savings series smoothies
  species sports studies terms
# Words that open another clause.
clauses: because but how if so that until what when where whether which while who why
# Verbs that name the bot better than its playbook's trade does.
trades: {edit: Editor, polish: Editor, proofread: Editor, rewrite: Editor, translate: Translator}
# Words that say nothing about a job's subject.
filler: >-
  across after against all also always and any anything are as at based be before best better between bot
  by can changes could day do does down during each every everything first for from get gets good has have her his i
  ideas in incoming into is it its latest like lots make many monday more most need needs new next not of off old one or out over own
  please pull she should some someone something than them then there these they things this those through
  time to today up using via want was way we week will with within without would you
  act agent analyse analyze answer answering answers assist assistant build check choose come comes compare create
  debug decide draft edit explain find fix generate give go handle help helps improve investigate
  keep know look manage organise organize plan prepare proofread quiz read reply research respond review run
  says schedule sort suggest summarise summarize tell track translate triage turn tutor understand use work works write writes
  bad big bullet easy eye few five four hard holes lot main other pile points recent right small stop sure ten three two
  whole words wrong year
  arguments bugs features gives goes keeps looks makes means replies sounds takes wants
  anfragen fragen ich kunden mitarbeiter mitarbeitern sie
