' The date functions of Microsoft.VisualBasic.
Option Strict On
Imports System

Namespace Microsoft.VisualBasic
    Enum DateInterval
        Year
        Quarter
        Month
        DayOfYear
        Day
        WeekOfYear
        Weekday
        Hour
        Minute
        Second
    End Enum

    Module DateAndTime
        ReadOnly Property Now As Date
            Get
                Return Date.Now
            End Get
        End Property

        ReadOnly Property Today As Date
            Get
                Return Date.Today
            End Get
        End Property

        ReadOnly Property TimeOfDay As Date
            Get
                Return New Date(Date.Now.TimeOfDay.Ticks \ TimeSpan.TicksPerSecond * TimeSpan.TicksPerSecond)
            End Get
        End Property

        ReadOnly Property Timer As Double
            Get
                Return Date.Now.TimeOfDay.TotalSeconds
            End Get
        End Property

        Function Year(DateValue As Date) As Integer
            Return DateValue.Year
        End Function

        Function Month(DateValue As Date) As Integer
            Return DateValue.Month
        End Function

        Function Day(DateValue As Date) As Integer
            Return DateValue.Day
        End Function

        Function Hour(TimeValue As Date) As Integer
            Return TimeValue.Hour
        End Function

        Function Minute(TimeValue As Date) As Integer
            Return TimeValue.Minute
        End Function

        Function Second(TimeValue As Date) As Integer
            Return TimeValue.Second
        End Function

        Function Weekday(DateValue As Date) As Integer
            Return DateValue.DayOfWeek + 1
        End Function

        Function MonthName(Month As Integer, Optional Abbreviate As Boolean = False) As String
            Return New Date(2000, Month, 1).ToString(If(Abbreviate, "MMM", "MMMM"))
        End Function

        Function DateSerial(Year As Integer, Month As Integer, Day As Integer) As Date
            If Year < 100 Then Year += If(Year < 0, Today.Year, If(Year < 30, 2000, 1900))
            Return New Date(Year, 1, 1).AddMonths(Month - 1).AddDays(Day - 1)
        End Function

        Function TimeSerial(Hour As Integer, Minute As Integer, Second As Integer) As Date
            Dim seconds = Hour * 3600 + Minute * 60 + Second
            Return New Date(If(seconds < 0, seconds + 86400, seconds) * TimeSpan.TicksPerSecond)
        End Function

        Function DateAdd(Interval As DateInterval, Number As Double, DateValue As Date) As Date
            Select Case Interval
                Case DateInterval.Year : Return DateValue.AddYears(CInt(Fix(Number)))
                Case DateInterval.Quarter : Return DateValue.AddMonths(CInt(Fix(Number)) * 3)
                Case DateInterval.Month : Return DateValue.AddMonths(CInt(Fix(Number)))
                Case DateInterval.WeekOfYear : Return DateValue.AddDays(Fix(Number) * 7)
                Case DateInterval.Hour : Return DateValue.AddHours(Fix(Number))
                Case DateInterval.Minute : Return DateValue.AddMinutes(Fix(Number))
                Case DateInterval.Second : Return DateValue.AddSeconds(Fix(Number))
                Case Else : Return DateValue.AddDays(Fix(Number))
            End Select
        End Function

        Function DateDiff(Interval As DateInterval, Date1 As Date, Date2 As Date) As Long
            Dim years = Date2.Year - Date1.Year, ticks = Date2.Ticks - Date1.Ticks
            Select Case Interval
                Case DateInterval.Year : Return years
                Case DateInterval.Quarter : Return years * 4 + (Date2.Month - 1) \ 3 - (Date1.Month - 1) \ 3
                Case DateInterval.Month : Return years * 12 + Date2.Month - Date1.Month
                Case DateInterval.WeekOfYear
                    Return (ticks \ TimeSpan.TicksPerDay + Weekday(Date1) - Weekday(Date2)) \ 7
                Case DateInterval.Weekday : Return ticks \ TimeSpan.TicksPerDay \ 7
                Case DateInterval.Hour : Return ticks \ TimeSpan.TicksPerHour
                Case DateInterval.Minute : Return ticks \ TimeSpan.TicksPerMinute
                Case DateInterval.Second : Return ticks \ TimeSpan.TicksPerSecond
                Case Else : Return ticks \ TimeSpan.TicksPerDay
            End Select
        End Function

        Function DateAdd(Interval As String, Number As Double, DateValue As Object) As Date
            Return DateAdd(IntervalOf(Interval), Number, CDate(DateValue))
        End Function

        Function DateDiff(Interval As String, Date1 As Object, Date2 As Object) As Long
            Return DateDiff(IntervalOf(Interval), CDate(Date1), CDate(Date2))
        End Function

        Private Function IntervalOf(code As String) As DateInterval
            Dim index = Array.IndexOf({"YYYY", "Q", "M", "Y", "D", "WW", "W", "H", "N", "S"}, code?.ToUpperInvariant())
            CompilerServices.Require(index >= 0, "Interval")
            Return CType(index, DateInterval)
        End Function
    End Module
End Namespace
