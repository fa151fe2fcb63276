import pytest

from paramatch.system import omegat, omegat_programs


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Stands for the installed package's folder, on a computer with no OmegaT but the test's."""
    folder = tmp_path / "site" / "lib" / "paramatch" / "system"
    monkeypatch.setattr(omegat, "__file__", str(folder / "omegat.py"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "user"))
    monkeypatch.setattr(omegat_programs, "_places", lambda: [tmp_path / "user"])
    monkeypatch.setattr(omegat_programs, "run_tool", lambda *arguments: None)
    return folder
