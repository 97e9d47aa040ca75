' A constant that would fit does not make a narrower type the common one.
Module Program
    Sub Show(Of T)(value As T)
        Console.Write(GetType(T).Name & " ")
    End Sub

    Sub Main()
        Dim flag = True, unsigned = 5UI, small As Byte = 3, real = 1.5F, maybe As UInteger? = 3
        Show(If(flag, unsigned, 1))
        Show(If(flag, 1UI, 1))
        Show(If(flag, small, 1))
        Show(If(flag, real, 1.0))
        Show(If(flag, DayOfWeek.Monday, 0))
        Show(If(maybe, 1))
        Show({unsigned, 1})
        Show({small, 1})
        Console.WriteLine()
    End Sub
End Module
