"""Finds the deed in a roll's stake, so that a recap can make it part of a sentence."""

import re

from core.model.text import language

# Listed, because no ending tells « Grimper » from « Dernier », nor « Prendre » from « Pierre ».
_VERBS = {
    "en": """
        avoid befriend bribe bring build calm carry catch charm climb comfort convince crack cross decipher
        defend destroy disarm discover distract dodge examine explain explore find fix flee follow get go
        grab hack heal hide hold identify impress infiltrate inspect intimidate investigate jump keep learn
        leave lift listen make negotiate obtain outrun overhear persuade pick protect prove pull push rally
        reach read reassure recruit repair resist save search see seduce shake slip sneak spot steal stop
        survive swim take talk tell throw understand unlock wake warn win
    """,
    "fr": """
        abattre accrocher acheter affronter aider alerter aller allumer amadouer apaiser appeler apprendre
        approcher arracher arrêter atteindre attaquer attirer attraper avertir battre bloquer bluffer
        bricoler briser cacher calmer capturer casser charmer chasser chercher comprendre conduire consoler
        construire contacter contourner convaincre copier corrompre couper courir couvrir creuser crocheter
        déchiffrer découvrir défendre défoncer dégager déjouer délivrer demander démarrer démasquer démonter
        dérober désamorcer désarmer descendre détourner détruire deviner dissimuler distraire échapper
        écouter effacer empêcher enfoncer enfuir enquêter entendre entrer envoyer éplucher escalader
        espionner esquiver éteindre évader éviter examiner expliquer explorer fabriquer faire faufiler
        fermer filer forcer fouiller franchir frapper fuir gagner garder glisser grimper haranguer hisser
        identifier impressionner imprimer infiltrer inspecter interroger intimider introduire isoler
        lancer libérer
        lire maîtriser menacer mener mentir mettre mobiliser monter nager négocier neutraliser observer
        obtenir occuper organiser ouvrir parler passer percer persuader piéger piloter pirater plonger
        porter poser pousser prendre prévenir protéger prouver quitter rallier ramener rassembler rassurer
        rattraper réconforter reconnaître recruter récupérer rejoindre remettre remonter rendre rentrer
        réparer repérer repousser résister rester retenir retrouver réveiller saboter saisir sauter sauver
        savoir séduire semer soigner sortir soulever soutenir suivre surveiller survivre tenir tirer
        traduire traverser tromper trouver tuer vaincre voir voler
    """,
}
# Alone or before "of", an English verb may well be a noun.
_FIRST_WORD = {
    "en": re.compile(r"(\w+) (?!of )"),
    "fr": re.compile(r"(?:ne pas )?(?:se |s[’'])?(\w+)(?: |$)"),
}
# Words that a player says of themselves, and what makes a stake more than one clause.
_NOT_FOR_A_TELLER = {
    "en": re.compile(r"[.:;?!…]|\b(?:i|me|my|myself|we|us|our|you|your)\b"),
    "fr": re.compile(r"[.:;?!…]|\b(?:je|j|me|m|moi|mon|ma|mes|nous|notre|nos|vous|votre|vos)\b"),
}


def deed_in(stake: str) -> str:
    """From "Climb the wall", "climb the wall". Empty unless it starts with a known verb in the infinitive."""
    first = _FIRST_WORD[language()].match(stake.lower())
    if not first or first[1] not in _VERBS[language()].split():
        return ""
    if stake.isupper() or _NOT_FOR_A_TELLER[language()].search(stake.lower()):
        return ""
    return stake[0].lower() + stake[1:]
