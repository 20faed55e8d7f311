"""Completes Maven's CycloneDX bill of materials, and writes the third-party notices from it.

Usage: inventory.py MAVEN_BOM JDK_RELEASE_FILE APP_FOLDER BOM_OUT NOTICES_OUT
"""

import json
import re
import sys
import zipfile
from pathlib import Path

LEGAL_FILE = re.compile(r"(?i)(^|/)[^/]*(licen[cs]e|notice)[^/.]*(\.(txt|md))?$")

# The texts of licences that must be passed on, for libraries whose jars lack them.
LICENCES = Path(__file__).parent / "licences"


def component(kind, name, version, licence):
    return {"type": kind, "bom-ref": name, "name": name, "version": version, "licenses": [{"expression": licence}]}


def unknown_to_maven(release_file):
    """The runtime is linked, and the fonts are copied into a jar, so neither is a dependency."""
    release = dict(re.findall(r'(\w+)="(.*)"', Path(release_file).read_text()))
    runtime = f"OpenJDK runtime ({release.get('IMPLEMENTOR', 'unknown builder')})"
    return [
        component("platform", runtime, release["JAVA_VERSION"], "GPL-2.0-only WITH Classpath-exception-2.0"),
        component("file", "DejaVu fonts", "2.37", "Bitstream-Vera"),
    ]


def licences(item):
    for entry in item.get("licenses", []):
        licence = entry.get("license", {})
        named = entry.get("expression") or licence.get("id") or licence["name"]
        yield f"{named} ({licence['url']})" if "url" in licence else named


def notices(components, app):
    yield "Scrutineer includes the following software. The texts for the Java runtime are in its folder 'legal'.\n"
    others = (item for item in components if item.get("group") != "org.scrutineer")
    yield from sorted({f"{item['name']} {item['version']}: {'; '.join(licences(item))}" for item in others})
    texts = {}
    for jar in sorted(Path(app).rglob("*.jar")):
        with zipfile.ZipFile(jar) as archive:
            for name in filter(LEGAL_FILE.search, archive.namelist()):
                texts.setdefault(archive.read(name).decode(errors="replace").strip(), []).append(f"{jar.name}: {name}")
    for file in sorted(LICENCES.iterdir()):
        texts.setdefault(file.read_text(encoding="utf-8").strip(), []).append(file.stem)
    for text, sources in texts.items():
        yield "\n" + "=" * 100 + "\n" + "\n".join(sources) + "\n\n" + text


def main(maven_bom, release_file, app, bom_out, notices_out):
    bom = json.loads(Path(maven_bom).read_text(encoding="utf-8"))
    bom["components"] += unknown_to_maven(release_file)
    Path(bom_out).write_text(json.dumps(bom, indent=2) + "\n", encoding="utf-8")
    Path(notices_out).write_text("\n".join(notices(bom["components"], app)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
