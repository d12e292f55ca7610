from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def test_upload_settle_paste_and_a_file_too_large(run_cells, tmp_path):
    notebook = run_cells(
        "mine = lsq.explore.OwnData(); mine",
        "fit = lsq.explore.OwnFit(mine); fit",
        "fit.show_code()",
    )
    chooser = notebook.explorable(0)
    words = notebook.page.locator(".lsq").last.locator(".lsq-note").first

    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        chooser.locator("input[type=file]").set_input_files(tmp_path / name)

    names = "Durée (s);$a$ <b>Coût</b> (€)"
    upload("été.csv", f"{names}\r\n1;1,5\r\n2;3,5\r\n3;5,5\r\n".encode("cp1252"))
    expect(words).to_contain_text("$a$ <b>Coût</b> rises by 2 € per 1 s of Durée")
    expect(chooser.locator(".lsq-yLabel")).to_have_text("$a$ <b>Coût</b> (€)")

    upload("huge.csv", b"1,2\n" * 3_000_000)
    expect(chooser.get_by_role("alert").first).to_contain_text("too large to upload")

    chooser.get_by_label("or paste cells").fill("a\tb\n1\t1,000\n2\t3,000\n3\t5,000\n")
    expect(chooser.get_by_role("button", name="It means 1000")).to_be_visible()
    expect(chooser.get_by_label("or paste cells")).to_have_value("")
    expect(notebook.page.locator(".lsq-still:visible")).to_have_count(0)
    chooser.get_by_role("button", name="It means 1000").click()
    expect(words).to_contain_text("b rises by 2000 per")

    chooser.get_by_role("button", name="Change how it is read").click()
    chooser.get_by_label("Decimal mark").select_option(value="a comma: 1,5")
    expect(words).to_contain_text("b rises by 2 per")

    notebook.page.get_by_role("button", name="More choices").click()
    notebook.page.get_by_label("Loss", exact=True).select_option(label="Absolute")
    outputs = "JSON.stringify(panel.content.model.toJSON().cells.map(cell => cell.outputs))"
    notebook.page.wait_for_function(f"""{outputs}.includes("loss='absolute'")""")
    saved = notebook.page.evaluate(outputs)
    assert "b rises by 2 per" in saved and "hubble" not in saved.lower()


def test_a_reloaded_page_cannot_change_a_fit_that_it_could_not_save(run_cells):
    notebook = run_cells(
        "mine = lsq.explore.OwnData(remember=True); mine", "lsq.explore.OwnFit(mine)"
    )
    page, words = notebook.page, "b rises by 3 per"
    notebook.explorable(0).get_by_label("or paste cells").fill("a,b\n1,3\n2,6\n3,9\n")
    expect(page.locator(".lsq-note").first).to_contain_text(words)
    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    expect(page.get_by_role("alert").filter(has_text="Run All Cells")).to_have_count(2)
    expect(page.get_by_label("or paste cells")).to_be_hidden()
    notebook.run_all()
    expect(page.locator(".lsq-note").first).to_contain_text(words)
    notebook.explorable(0).get_by_role("button", name="Back to Hubble").click()
    expect(page.locator(".lsq-note").first).to_contain_text("velocity")
