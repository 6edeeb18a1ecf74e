"""The review of an outside skill."""

from collections.abc import Sequence
from dataclasses import dataclass

from botsmith.bot.difference import FileDifference
from botsmith.claude import error_page, risk, skill_risks
from botsmith.claude.skills import read_header
from botsmith.markdown import frontmatter
from botsmith.skills.install import review
from botsmith.skills.install.packages import LICENSE_FILE, SkillPackage, opening
from botsmith.skills.install.review import Review, ReviewButtons, ReviewFile, one_line

_CALM = "Nothing in it runs by itself, but the bot will follow its instructions."


@dataclass(frozen=True, kw_only=True)
class SkillReview(Review):
    package: SkillPackage


def make(
    package: SkillPackage,
    bot: str,
    files: Sequence[ReviewFile],
    changes: Sequence[FileDifference],
    notes: Sequence[str],
) -> SkillReview:
    risks = skill_risks.in_skill(package.files)
    said = one_line(error_page.said_by(package.text))
    useless = said and f'Its text is an error page ("{said}"), so it would not help the bot.'
    headline = risk.warning(risks) if risks else useless or _CALM
    return SkillReview(
        package=package,
        name=package.name,
        opening=f"{package.name} is a skill from outside.",
        headline=headline,
        question=f"Install {package.name} into {one_line(bot)}?",
        buttons=ReviewButtons("Install", "Don't install"),
        risks=tuple(risks),
        sections=review.sections(
            ("risks", review.RISKS_TITLE, [each.detail for each in risks] or [headline]),
            ("about", "About it", _facts(package)),
            review.file_list(files, package.files.values()),
            ("left out", "Left out", package.left_out),
            ("notes", "Notes", [*([useless] if useless and risks else []), *notes]),
        ),
        files=tuple(files),
        contents=package.files,
        changes=tuple(changes),
    )


def _facts(package: SkillPackage) -> list[str]:
    facts = {
        "From": package.place or package.origin,
        "Folder": "" if package.place.endswith(f"/{package.subpath}") else package.subpath,
        "Commit": package.commit,
        "Licence": _license(package),
        "It says": read_header(package.text).description,
    }
    return [f"{label}: {value}" for label, value in facts.items() if value]


def _license(package: SkillPackage) -> str:
    files, outer = package.files, package.outer_license
    stated = frontmatter.read(package.text).text("license")
    own = [f'{p} begins "{opening(files[p])}"' for p in files if LICENSE_FILE.fullmatch(p)]
    around = f'that of its collection begins "{outer}"' if outer else "none stated"
    return "; ".join(filter(None, [stated, *own])) or around
