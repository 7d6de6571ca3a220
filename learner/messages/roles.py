"""What English words do in a conversation, after Brown and Levinson (1987).

Words of one role share what is learned about any of them. Other languages go by their n-grams.
"""

ROLES = {
    "thanks": "thanks thank thankyou thx appreciate appreciated grateful cheers kudos",
    "praise": """great nice good excellent awesome wonderful fantastic brilliant impressive
        congratulations congrats amazing cool glad happy love beautiful helpful lovely""",
    "apology": "sorry apologies apologize apologise oops whoops forgive excuse pardon afraid",
    "greeting": "hi hello hey greetings welcome dear howdy hiya",
    "please": "please pls plz kindly",
    "would": "could would",
    "can": "can will may shall",
    "must": "must should need needs ought supposed",
    "hedge": """maybe perhaps possibly possible probably might wonder wondering wondered think
        suggest guess suppose seems seem appears hope hoping chance bit somewhat""",
    "insistence": """really actually exactly even ever obviously clearly seriously honestly
        simply fact still already anyway totally completely""",
    "why": "why",
    "question": "what who where when how which whose",
    "auxiliary": "do does did is are was were have has had am",
    "negation": "not no never nothing none nobody nor neither cannot without",
    "i": "i me my mine myself",
    "we": "we us our ours ourselves",
    "you": "you your yours yourself u ur",
    "link": "so then and but or well",
    "help": """help assist look check review advice suggestions thoughts ideas opinion feedback
        input interested willing mind able""",
    "blame": """vandalism vandalize vandalise vandal disruptive unconstructive nonsense spam
        inappropriate wrong false accuse accusing attack attacks lie lying pov bias biased""",
    "insult": """stupid idiot moron ridiculous silly absurd crap hell damn fuck fucking shit wtf
        rubbish troll dumb rude kidding joke""",
    "sanction": "stop block blocked ban banned warning warned reported",
    "removal": "revert reverted reverting remove removed removing delete deleted deleting undone",
}
ROLE_OF = {word: role for role, words in ROLES.items() for word in words.split()}
