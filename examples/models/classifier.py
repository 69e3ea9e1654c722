# An OpenMMLab config.
test_pipeline = [
    dict(type="LoadImageFromFile"),
    dict(type="ResizeEdge", scale=256, backend="pillow", interpolation="bilinear"),
]
