# vbc's own flags take effect, and a program carries only the runtime helpers that it uses.

cat >hello.vb <<'END'
Module Hello
    Sub Main()
        Console.WriteLine("hello " & 1)
    End Sub
End Module
END
ferrule vbc hello.vb
expect_status 1 grep -aq Microsoft.VisualBasic hello.exe

cat >app.vb <<'END'
Module App
    Sub Main()
        Dim most = Integer.MaxValue, text As New StringBuilder(UCase("a"))
        Console.WriteLine(GetType(App).FullName & " " & (text.ToString() = "a") & " " & GetType(Numbers).Name)
#If LEVEL > 1 AndAlso NAME = "x" Then
        Console.WriteLine(most + 1)
#End If
    End Sub
End Module
END
imports='/imports:System.Text,Numbers=System.Collections.Generic.Dictionary(Of Integer,Long)'
ferrule vbc "$imports" /rootnamespace:Acme.Tools /optioncompare:text /removeintchecks '/define:LEVEL=2,NAME=\"x\"' app.vb
expect_output_here_and_on_mono app.exe <<'END'
Acme.Tools.App True Dictionary`2
-2147483648
END
expect_status 0 grep -aq UCase app.exe
expect_status 1 grep -aq LCase app.exe

expect_failure_mentioning BC30209 ferrule vbc "$imports" /optionstrict+ /optioninfer- app.vb
expect_failure_mentioning 'define:LEVEL=' ferrule vbc /define:LEVEL= hello.vb
