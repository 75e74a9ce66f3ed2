"""Well-known packages that are nothing without their native code."""

# What is imported, and its name on PyPI.
NATIVE_PACKAGES = {
    "cffi": "cffi",
    "cv2": "opencv-python",
    "Cython": "cython",
    "h5py": "h5py",
    "jax": "jax",
    "keras": "keras",
    "lightgbm": "lightgbm",
    "matplotlib": "matplotlib",
    "numba": "numba",
    "numpy": "numpy",
    "onnxruntime": "onnxruntime",
    "pandas": "pandas",
    "pkrbot": "pkrbot",
    "polars": "polars",
    "pyspiel": "open-spiel",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "tensorflow": "tensorflow",
    "torch": "torch",
    "xgboost": "xgboost",
}
