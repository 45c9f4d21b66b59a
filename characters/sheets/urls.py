from django.urls import path

from characters.sheets import views

urlpatterns = [
    path("", views.web_sheet, name="sheet"),
    path("sheet.pdf", views.pdf_sheet, name="pdf"),
    path("print/", views.printable_sheet, name="print"),
]
