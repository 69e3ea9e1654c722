from .common import hydra, lightning, opencv
from .table import Family, Row, Silently

_MODULE = r"albumentations(\.\w+)*"
_RESIZES = "Resize LongestMaxSize SmallestMaxSize RandomResizedCrop"
_AREA_IS_LOST = Silently("bilinear", [3])

FAMILY = Family(
    "albumentations",
    [
        Row([notation], owners, key, takes, quoted_numbers=converts_text, silently=silently)
        for notation, converts_text in ((hydra(_MODULE), False), (lightning(_MODULE), True))
        for key in ("interpolation", "mask_interpolation")
        for owners, takes, silently in (
            (_RESIZES, opencv(*range(7)), None),
            ("Rotate Affine", opencv(0, 1, 2, 4), _AREA_IS_LOST),
        )
    ],
)
