"""The OLED, its four keys and the buzzer. Each game's `panel` has a `Pages` that fits `host.GamePages`."""

from companion.panel.panel import Panel

__all__ = ["Panel"]
