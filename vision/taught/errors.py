"""The one error that teaching and deck files raise."""


class DeckError(ValueError):
    """`code` says what went wrong.

    | code | meaning |
    |---|---|
    | `no_card` | The picture shows no whole card. |
    | `several_cards` | The picture should show one card, and shows more. |
    | `bad_picture` | It is too small, too narrow, or not made of B, G, R bytes. |
    | `bad_label` | The label is empty, too long, or holds control characters. |
    | `too_large` | The deck would have too many pictures, or the file is too big. |
    | `not_a_deck` | The file is damaged, or is something else. |
    | `newer_format` | A later version of the program wrote the file. |
    """

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
