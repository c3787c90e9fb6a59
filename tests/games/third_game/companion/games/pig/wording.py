_EVENTS = {"rolled": "{seat} rolls {pips}", "banked": "{seat} banks", "finished": "The game is finished"}


class PigWording:
    def title(self):
        return "Pig"

    def event(self, event, voice):
        return voice.fill(_EVENTS[event.code], event.facts)

    def refusal(self, refusal, voice):
        return None

    def word(self, word, voice):
        return word.title()

    def option(self, option):
        return "Target"

    def choice(self, option, value):
        return str(value)


WORDING = PigWording()
