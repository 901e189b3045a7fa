import pytest


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["rule", "pilot"], "pilot drove best"),
        (["rule", "mlp"], "This run cannot tell"),
        (["rule", "pid", "--no-guard", "--dead", "s10,s11,s12,s13,s14"], "Every policy touched"),
        (["rule", "--dead", "s10,s11,s12,s13,s14", "--stuck", "s9"], "rule gets stuck"),
        (["rule", "--noise", 2, "--dead", "s1", "--side", "right"], "noise 2.0; dead s1; wall on"),
    ],
    ids=["winner", "tie", "crashes", "stuck", "conditions"],
)
def test_a_comparison_says_what_to_use_and_what_was_tested(cli, tmp_path, arguments, said):
    cli.ok("simulate", *arguments, "--episodes", 4, "--seconds", 100, "--report", "r.html")
    assert said in (tmp_path / "r.html").read_text()


def test_two_outputs_may_not_share_a_file(cli):
    said = cli.refused("simulate", "rule", "--trace", "a.csv", "--record", "./a.csv")
    assert "is given for two outputs" in said
