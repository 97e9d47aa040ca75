Module Program
    Sub Main()
        Dim page = <page title="it's"> ' error FR0001
                       <line/>
                   </page>
    End Sub
End Module
