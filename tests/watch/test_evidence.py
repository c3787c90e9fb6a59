from companion.watch.corrected_frames import Evidence


def test_the_oldest_frames_make_room(tmp_path):
    evidence = Evidence(tmp_path, most_bytes=3500)
    for number in range(9):
        evidence.keep(bytes(1000), {"number": number})
    assert sorted(path.stem for path in tmp_path.rglob("*.jpg")) == ["000007", "000008", "000009"]
