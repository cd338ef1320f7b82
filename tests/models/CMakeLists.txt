sandscope_add_test(filter)
sandscope_add_test(findings)
sandscope_add_test(redactor)
sandscope_add_test(report LINKS Sandscope::report)
