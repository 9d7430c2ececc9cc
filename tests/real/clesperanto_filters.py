"""Runs pyclesperanto's filters, which take images and a constant sampler, and prints a digest of each result."""

import hashlib

import numpy as np
import pyclesperanto as cle

rng = np.random.default_rng(1)
for shape in (61, 83), (9, 22, 31):
    image = cle.push(rng.integers(0, 256, shape).astype(np.float32))
    mask = cle.greater_constant(image, scalar=200)
    filters = {
        "gaussian_blur": lambda: cle.gaussian_blur(image, sigma_x=2, sigma_y=1.5, sigma_z=1),
        "mean": lambda: cle.mean_filter(image, radius_x=2, radius_y=1, radius_z=1),
        "median": lambda: cle.median(image, radius_x=1, radius_y=1),
        "minimum": lambda: cle.minimum_filter(image, radius_x=1, radius_y=2),
        "maximum": lambda: cle.maximum_filter(image, radius_x=2, radius_y=2, connectivity="sphere"),
        "top_hat": lambda: cle.top_hat(image, radius_x=3, radius_y=3),
        "sobel": lambda: cle.sobel(image),
        "laplace": lambda: cle.laplace(image),
        "weighted_sum": lambda: cle.add_images_weighted(image, image, factor1=0.5, factor2=2),
        "transpose": lambda: cle.transpose_xy(image),
        "projection": lambda: cle.maximum_y_projection(image),
        "sum": lambda: cle.sum_of_all_pixels(image),
        "histogram": lambda: cle.histogram(image),
        "otsu": lambda: cle.threshold_otsu(image),
        "dilation": lambda: cle.binary_dilate(mask),
        "labels": lambda: cle.connected_component_labeling(mask),
    }
    for name, apply in filters.items():
        result = np.asarray(apply())
        assert result.any(), name
        print(name, shape, hashlib.sha256(result.tobytes()).hexdigest()[:16], flush=True)
