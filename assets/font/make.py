"""Makes the console's two font files from Inter. Needs fonttools.

JavaFX cannot switch on OpenType features, and Inter's digits differ in width without them. So the tabular digits
become the default ones here. Usage: python3 make.py Inter-Regular.otf Inter-SemiBold.otf
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FAMILY = "Plumbline Sans"
TARGET = Path(__file__).parents[2] / "src/main/resources/dev/plumbline/ui/kit"
SCRIPTS = "20-24F,370-3FF,400-4FF,1E00-1EFF,2000-206F,20A0-20BF,2190-2193,2212,2248,2260-2265,2318"
FIGURE_SPACE = 0x2007


def make(source: str, style: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    features = font["GSUB"].table
    tabular = {}
    for record in features.FeatureList.FeatureRecord:
        if record.FeatureTag == "tnum":
            for index in record.Feature.LookupListIndex:
                for table in features.LookupList.Lookup[index].SubTable:
                    tabular.update(getattr(table, "ExtSubTable", table).mapping)
    for table in font["cmap"].tables:
        for code in range(ord("0"), ord("9") + 1):
            if code in table.cmap:
                table.cmap[code] = tabular.get(table.cmap[code], table.cmap[code])
    glyphs = font.getBestCmap()
    font["hmtx"][glyphs[FIGURE_SPACE]] = (font["hmtx"][glyphs[ord("0")]][0], 0)

    cutter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=[0, 5, 13, 14]))
    cutter.populate(unicodes=subset.parse_unicodes(SCRIPTS))
    cutter.subset(font)

    name = f"{FAMILY.replace(' ', '')}-{style}"
    for number, text in {1: FAMILY, 2: style, 3: name, 4: f"{FAMILY} {style}", 6: name}.items():
        font["name"].setName(text, number, 3, 1, 0x409)
    font["CFF "].cff.fontNames = [name]
    bold = style == "Bold"
    font["OS/2"].usWeightClass = 700 if bold else 400
    font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~0x60 | (0x20 if bold else 0x40)
    font["head"].macStyle = int(bold)
    font.save(TARGET / f"{name}.otf")


make(sys.argv[1], "Regular")
make(sys.argv[2], "Bold")
