"""PDF inspection with the poppler command-line tools."""

import re
import shutil
import subprocess

import pytest

requires_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")


def run_poppler(program, pdf, *options):
    """Return the standard output of `program` for the bytes `pdf`."""
    arguments = [program, *options, "-", *["-"] * (program == "pdftotext")]
    return subprocess.run(arguments, input=pdf, capture_output=True, check=True).stdout


def extract_page_texts(pdf):
    """Return the text of each page in drawing order, without whitespace."""
    return [remove_whitespace(page) for page in run_poppler("pdftotext", pdf, "-raw").decode().split("\f")[:-1]]


def remove_whitespace(text):
    return re.sub(r"\s", "", text)
