from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import account_required, user_or_404
from accounts.forms import ConfirmPasswordForm
from common.downloads import attachment
from common.http import post_data, require_form
from shadowfate_site.home import my_data


@require_safe
@account_required
def account(request: HttpRequest) -> HttpResponse:
    notes = user_or_404(request).former_notes.order_by("id")
    return render(request, "home/account.html", {"former_notes": notes})


@require_safe
@account_required
def download_data(request: HttpRequest) -> HttpResponse:
    user = user_or_404(request)
    return attachment(my_data.archive(user), f"ShadowFate {user}", "zip", "application/zip")


@require_form
@account_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_or_404(request)
    form = ConfirmPasswordForm(post_data(request), user=user)
    if form.is_valid():
        my_data.delete_account(user=user)
        logout(request)
        messages.success(request, "Your account and your characters are deleted.")
        return redirect("home")
    context = {"form": form, "closing": my_data.campaigns_that_would_close(user)}
    return render(
        request, "home/delete_account.html", context, status=422 if form.is_bound else 200
    )
