"""A short form of `tests/bench/networks.py`, with networks that PyTorch has exported."""

import runpy

import pytest


@pytest.mark.parametrize("name", ["sb3-torchscript", "transformer-dynamo"])
def test_a_network_in_the_sandbox_chooses_as_onnx_runtime_does(repository, name):
    benchmark = runpy.run_path(repository / "tests/bench/networks.py")
    agreement = benchmark["measure_agreement"](repository / "tests/fixtures/networks" / name, 1_500)
    assert agreement.differences == 0
    # A network that always chose the same would show little.
    assert sum(count > 50 for count in agreement.choices) >= 3
