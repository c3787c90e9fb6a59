"""Why a setting, a camera or a picture was refused."""

from companion.i18n import N_

REFUSALS = {
    "bad_setting": N_("{path}, line {line}: “{name}” cannot be “{value}”. It can be: {allowed}"),
    "unknown_setting": N_("{path}, line {line}: there is no setting “{name}”. Did you mean “{nearest}”?"),
    "bad_setting_line": N_("{path}, line {line}: a setting is written “name = value”, once"),
    "bad_source": N_("“{source}” is no camera, file or folder. Use auto, pi, usb:N, a path, a URL or none"),
    "port_in_use": N_("Phones cannot connect, because port {port} cannot be opened: {cause}"),
    "shutdown_failed": N_("Could not shut down: {cause}"),
    "camera_missing": N_("No camera found. Check its cable, or enter plays by hand"),
    "camera_off": N_("The camera is off"),
    "camera_not_chosen": N_(
        "No camera has been chosen. Choose one under Camera and deck, or enter plays by hand"
    ),
    "camera_unlisted": N_("The Pi camera is plugged in, but libcamera cannot use it. Run companion doctor"),
    "camera_no_stream": N_("The camera's address gives no picture. Check it, and that its app is running"),
    "camera_dark": N_("The camera sees only darkness. Uncover it, or add a lamp"),
    "camera_dazzled": N_("The camera is dazzled. Turn the lamp away from it"),
    "camera_restless": N_("The picture never keeps still. Steady the stand, or move what keeps moving"),
    "camera_no_library": N_("The Pi camera needs picamera2: sudo apt install python3-picamera2"),
    "camera_busy": N_("Another program is using the camera"),
    "camera_hung": N_("The camera has stopped, and is being restarted"),
    "camera_unplugged": N_("The camera was unplugged"),
    "camera_bad_picture": N_("The camera's file {detail} cannot be read"),
    "camera_bad_deck": N_("The deck's file cannot be used, so no cards are read. Choose another deck"),
    "camera_reader": N_("Reading failed: {detail}"),
    "picture_missing": N_("The picture cannot be opened"),
    "picture_heic": N_("HEIC pictures cannot be read. Save it as JPEG, or set the camera to Most Compatible"),
    "picture_avif": N_("This AVIF picture is too large, or this computer cannot read AVIF. Save it as JPEG"),
    "picture_progressive": N_(
        "A progressive JPEG of this size takes too much memory. Save it smaller, or not as progressive"
    ),
    "picture_too_large": N_(
        "The picture has too many pixels. The limit is 64 megapixels for a JPEG, and 24 otherwise"
    ),
    "picture_not_a_picture": N_("This is not a JPEG, PNG, WebP, BMP or TIFF picture, or it is damaged"),
}
