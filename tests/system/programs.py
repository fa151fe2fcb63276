"""Stand-ins for the plugin and for OmegaT's installations, laid out as its builds lay them out."""

import zipfile


def write_jar(path, version=b"1", entry="paramatch/omegat/ParamatchPlugin.class"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(entry, version)
    return path


def write_omegat(folder, version="6.0.1", java="11.0.19", jar="OmegaT.jar", jre="jre"):
    properties = f"# Version\r\nversion={version}\r\nupdate=0\r\n".encode()
    write_jar(folder / jar, properties, entry="org/omegat/Version.properties")
    (folder / jre).mkdir(parents=True)
    release = f'IMPLEMENTOR="Eclipse Adoptium"\nJAVA_VERSION="{java}"\n'
    (folder / jre / "release").write_text(release, encoding="utf-8")
    return folder
