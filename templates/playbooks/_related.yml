# Words near in meaning to each playbook. Made by tests/support/related_words.py.
support: >-
  billing call caller calling calls compla enqu enquiry parcel passenger passengers patron reservation return subscri
  subscriber visited
staff-policies: >-
  absence absent colleague employ employed employer holiday paid pension salary sick vacation wage
product-docs: >-
  config configur configuration configurations configure configured device devices documented documents firm instal
  print printer printing setting settings setup troubles
document-review: >-
  agre agree agreed agreement assess candid candidate candidates compliance criter deal evalu evaluate evaluated
  evaluation illegal laws legal prohib requirements subm submission submit submitted
research: >-
  arch archiv archive compet competition histor historian historic historical historique history investig journ
  journal journalist science sciences scient source verified verify
writing: >-
  author authorization authors edited narr narrative paragraph poet tale tales transl word wording words
code-review: >-
  combine commit commits committed merge merged vulner
programming: >-
  algorithm algorithms codes compilation compile compiled compiler compiling database databases developer developers
  development framework frameworks insect libraries library linux package packages script scripts
data: >-
  average calculate calculated calculating calculation calculations compute determine finan financi financial meas
  measure measured measurement measurements measures mesure number numeric numerical percent percentage prof reven
  sheet sheets statist statistical stats
planning: >-
  appoint appointment arrange journey organ planned projet proyect range sched trav travel
tutoring: >-
  examine exer exerc exercise instruct lear physics school schools studied studies study studying taught teacher
  teachers
sales: >-
  attract buyer comercial commer commercial market prom sale sold
general: >-
  aliment animal animals athlet car cars cinema cinemat cloth clothes cook cooking dogs drink emot enjoy feeling
  feelings film filme films food fun game games gard garden gift health hobby instrument instruments movie music
  musica musical musicale musique pet plant planta plants presents songs sport sports vehicle vehicles
