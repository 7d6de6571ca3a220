title: Harrow Fell Railway
text: |
  {{Short description|Narrow-gauge railway in Keldmark}}
  {{Infobox rail line
  | name = Harrow Fell Railway
  | start = [[Brackwater]]
  | end = Cold Harrow
  | stations = «6¦7¦Mill Halt has reopened»
  | gauge = 760 mm
  | opened = 1891
  }}
  The '''Harrow Fell Railway''' is a [[narrow-gauge railway]] in eastern Keldmark. It climbs for {{convert|27|km|mi}} through «some of the most stunning scenery on earth¦moorland and forest¦brochure language».<ref>Arne Tolle, ''Rails to the Fells'' (1988), p. 7.</ref>

  == History ==
  The line was built in 1887–1891 to carry [[slate]] from the mines.«¦ Fourteen workers died when the Varn tunnel collapsed in 1889.<ref>Tolle (1988), p. 29.</ref>¦tunnel accident» Passenger trains began two years after it opened. Traffic «declined down¦declined¦» when roofing tiles became cheap, and the line closed in 1963.<ref>Tolle (1988), p. 102.</ref> A «group of volunteers who were not paid¦volunteer society¦ce» reopened it in stages from 1975.

  == Rolling stock ==
  [[File:HFR No 3 Marten.jpg|thumb|No. 3 taking water]]
  The railway owns four [[steam locomotive]]s and one [[railcar]].<ref>{{cite web |title=Our fleet |url=https://fellrailway.example/fleet}}</ref> The oldest, ''Marten'', «is currently being overhauled¦returned to service in 2025¦overhaul finished». «She¦The engine¦» still has the original copper [[firebox]].«¦ Two carriages were recovered from a farm, where they had served as hen houses.<ref>''Narrow Gauge Quarterly'', no. 140, p. 22.</ref>¦carriages»

  == Operation ==
  Trains run daily between April and October, and the journey takes 95 minutes.« Tickets are great value at only 30 crowns.¦¦rm prices»«¦ The line carried 88,000 passengers in 2024.<ref>{{cite news |title=Record year on the fell line |work=Brackwater Echo |date=15 January 2025}}</ref>¦ridership»

  == See also ==
  * [[Rail transport in Keldmark]]

  == References ==
  {{Reflist}}

  [[Category:Railway lines opened in 1891]]
  [[Category:Heritage railways]]
  [[Category:Railways in Keldmark]]
mistakes: |
  - :: 95 minutes. :: @ Sit on the left going up and bring a coat as the heating never works!
  appeal :: from 1975. :: @ We always need more volunteers, please come along to the shed any Saturday.
  spelling of gauge :: | gauge = :: | guage =
  - :: closed in 1963. :: @ This was a terrible decision and should never have been allowed.
vandalism: |
  updated timetable :: 95 minutes :: 95 years
  - :: Passenger trains :: Choo choo chugga chugga trains
  - :: The railway owns :: Only sad nerds like trains. The railway owns
  ref fix :: 760 mm :: 7600 mm
  missing history :: became cheap :: became cheap and a dragon moved into the ticket office
  - :: roofing tiles :: jetpacks
