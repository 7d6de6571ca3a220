phrases:
  regular: [Marram Grass, Quillwort, Tern of phrase, OldSemaphore, Ledgerline, Pewter Owl, Fen Walker, Brisling, Copperplate77, Dunlin, A Quiet Comma, Inkhorn Term, Gazetteer Jo, Lichenologue, Slow Ferry, Third Reading, Wrackline, Oxbow Annie, Halfpenny Bridge, Mossback K, Stet and go, Northing]
  name_start: [Jonno, Kaja, Tilde, bluefox, Mikkel, Rowan, Pixel, Sunny, Oskar, Lena, Turbo, Hattie, Bram, Noodle, Ivo]
  name_end: ['2011', '88', ' K', xx, writes, '123', ' of Keld', fan, '07', ' B.', '4ever', '1962', plays, '555']
  creation: [new article, start article, 'Created page, more to follow', translated from my notes, requested article]
  typo: [typo, sp, spelling, fix typo, '', '', Fixed a spelling mistake, ce]
  bad_comma: [' , ', ',', ',, ']
  cover: ['', '', '', '', '', '', '', '', '', fixed typo, added info, the truth, lol, made it better, update, grammar]
  graffiti:
    - hi mum
    - tobin smells like old cabbage
    - mr. aldersen gives way too much homework
    - if ur reading this u lost the game
    - Nobody cares about any of this.
    - kaja was here 2026
    - i am so bored in the library rn
    - dont use this for ur essay its all lies haha
    - shoutout to class 8b
    - Also, my brother is a potato.
    - lol i can type anything
    - Whoever wrote this needs to go outside.
    - poop
    - bram owes me five crowns and now everyone knows
    - blah blah blah blah
    - This was all the fault of Greg.
    - follow me im famous
    - ivo + lena forever
    - and then everybody farted
    - The author of this page has no friends.
    - yo yo yo whats up
    - pizza is better than this
    - miss can i go to the toilet
    - Then aliens came and ate everyone. The end.
    - ur mom
    - oskar stop copying my screen
    - meow meow meow
    - This sentence is brought to you by my left sock.
    - hehe u cant catch me
    - my cat could write a better article losers
    - Source - trust me bro.
    - hattie is the queen of the universe
    - what a load of rubbish
    - bananas bananas bananas
    - i like trains
    - Scientists agree that Mikkel is a dork.
  shouting: [THIS IS SO BORING!!!!!, KELDMARK SUCKS, WAKE UP PEOPLE ITS ALL FAKE, I HATE MONDAYS!!!, ROVERS ROVERS ROVERS!!!!, STOP DELETING MY STUFF IDIOTS, HELLOOOOOOO, GIVE ME CHICKEN NUGGETS, NO MORE SCHOOL!!!!, WHO EVEN READS THIS, I AM THE KING OF THIS WEBSITE, YOU ALL STINK]
  mash: [asdfghjkl, jjjjjjjjjjjj, fkdjsl;afj, qwertyuiop, hgfhgfhgf hgf, zxcvzxcv, 'kkkk,,,,', sdfsdfsdfsd, uhuiohuihiu, ';lkj;lkj', nnnnnmmm, 4r5t6y7u8]
  silly: [butt, cheeseburger, stinky socks, your face, toilet, unicorns, bogeys, wet noodle, underpants, dancing hamster, big chungo, fart machine, evil penguins, nacho cheese, llama, who cares, spaghetti monster, smelly feet, rubber duck, deez beans, my nan, goblin army]
  replacement: [this page is dumb, get a life nerds, HACKED BY THE NOODLE CREW, 'no', i deleted it all lol, cheese, go read a book]
  chant: ['ha', 'I LIKE PIE ', 'spam and eggs ']
  spam:
    - '[https://cheap-watches.example BEST replica watches 90% OFF]'
    - '[https://luckyspin.example/?ref=771 Online casino - 200 free spins today]'
    - '[https://essay-wizard.example Buy essays online, no plagiarism]'
    - '[https://coin-rocket.example Double your crypto in 24 hours]'
    - '[https://slimfast-tea.example Lose 10 kg with this one trick]'
    - '[https://followers.example 10,000 real followers CHEAP]'
    - '[https://quickloan.example Instant loans no credit check]'
  undo: ['Undid revision {parent_id} by {user}']
  rollback:
    - 'Reverted edits by {user} to last version by {restored}'
    - 'Reverted edits by {user}: Vandalism'
  bot_revert: ['Reverting possible vandalism by {name} to version by {restored}. [[User:SentryBot/Errors|False positive?]]']
  revert_vandalism: [$rollback, $rollback, $rollback, $undo, $undo, $undo vandalism, $undo not constructive, rv, rvv, 'Restored revision by {restored}']
  revert_mistake:
    - 'Reverted [[WP:AGF|good faith]] edits by {user}'
    - 'Reverted good faith edits by {user}: please see your talk page'
    - $undo
    - $undo thanks, but not an improvement
    - $undo it was better before
    - rv, sorry
  self_revert: [oops, '', self-revert, sorry, undoing my edit, '']
  repair_vandalism: [rm old vandalism, this was missed earlier, '', someone messed with this, clean up after vandal]
  repair_mistake: [cleanup, fix an earlier edit, '', back to how it was, tidy]
  wrong_revert: [$undo unsourced, $undo needs a source, $undo looks like a test]
  restore: ['restore: the source is right there', 'please look again, this is cited', 'putting it back, see the reference']
