# Words that say nothing about a job's subject, and so make poor names.
>-
  a about across after against all also an and any anything are as at based be before best better bot but
  by can could daily do does each every everything for from get gets good has have her his how i if in into is
  it its like lots make many me more my need needs new not of on or our out over people please she should
  so some someone something than that the their them then there these they things this those through to
  up us using want we weekly monthly what when where whether which who why will with would you your
  act agent analyse analyze answer answering answers assist assistant build check coach come comes compare create
  debug decide draft edit explain find fix generate give go handle help helps improve incoming investigate
  keep learn look manage organise organize plan practice practise prepare proofread pull question questions
  quiz read reply request requests research respond review reviews run schedule sort suggest summarise summarize
  teach tell track translate triage turn tutor understand work write writes
  als auf aus beantworte beantworten bei das dem den der die ein eine einen für hilf im mein meine meinen
  mir mit und unser unsere unserem unseren unserer von zu zum zur schreibe fragen
  al de del el en la las los mi mis nuestra nuestro para por responde responder sobre un una y
  au aux des du et le les mes mon nos notre pour répondre sur une à
