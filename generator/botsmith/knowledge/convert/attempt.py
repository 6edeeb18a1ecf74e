"""One conversion, with its end as a plain value that can pass between processes."""

from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted, Material


class FileRefused(NamedTuple):
    message: str
    is_late: bool = False  # It took too long, and might not on another day.


class ConverterFault(NamedTuple):
    cause: str  # A few words for the user.
    traceback: str = ""


Attempt = Converted | FileRefused | ConverterFault


def attempt(material: Material) -> Attempt:
    try:
        return formats.convert(material)
    except BotsmithError as error:
        return FileRefused(str(error))
    except Exception as error:
        import traceback

        cause = f"{type(error).__name__} in the {material.format} converter"
        if isinstance(error, ImportError):
            cause += ", which installing Botsmith again may mend"
        return ConverterFault(cause, traceback.format_exc())
