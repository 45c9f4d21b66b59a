from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.forms import ConfirmPasswordForm
from accounts.guests import account_of, account_required
from campaigns.views import posted, require_form
from characters.home import my_data
from characters.sheets.downloads import attachment


@require_safe
@account_required
def account(request: HttpRequest) -> HttpResponse:
    notes = account_of(request).former_notes.order_by("id")
    return render(request, "home/account.html", {"former_notes": notes})


@require_safe
@account_required
def download_data(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    return attachment(my_data.archive(user), f"ShadowFate {user}", "zip", "application/zip")


@require_form
@account_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = ConfirmPasswordForm(posted(request), user=user)
    if form.is_valid():
        my_data.delete_account(user=user)
        logout(request)
        messages.success(request, "Your account and your characters are deleted.")
        return redirect("home")
    context = {"form": form, "closing": my_data.campaigns_that_would_close(user)}
    return render(
        request, "home/delete_account.html", context, status=422 if form.is_bound else 200
    )
